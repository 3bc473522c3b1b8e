// Without the qualifier the two constants meet.
// flags: --fast-math
// expect: OpFMul == 1
// expect: OpFAdd == 0
// no-run
#version 460
layout(location = 0) in vec4 position;
layout(location = 1) in float weight;
layout(location = 0) out float shade;
void main() {
  gl_Position = position * vec4(3.0) * vec4(5.0);
  shade = weight + 0.0;
}
