// The loop does not feed the invariant output.
// expect: OpLoopMerge == 0
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(location = 0) in vec4 position;
layout(location = 0) out float shade;
invariant gl_Position;
void main() {
  float sum = position.w;
  [[unroll]] for (int i = 0; i < 3; ++i) sum += sin(float(i));
  gl_Position = position;
  shade = sum;
}
