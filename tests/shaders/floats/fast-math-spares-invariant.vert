// What feeds an invariant output keeps its operations, and the rest does not.
// flags: --fast-math
// expect: OpFMul == 2
// expect: OpFAdd == 0
// no-run
#version 460
layout(location = 0) in vec4 position;
layout(location = 1) in float weight;
layout(location = 0) out float shade;
invariant gl_Position;
void main() {
  gl_Position = position * vec4(3.0) * vec4(5.0);
  shade = weight + 0.0;
}
