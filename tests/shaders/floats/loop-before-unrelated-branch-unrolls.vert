// The branch decides nothing about the invariant output.
// expect: OpLoopMerge == 0
#version 450
#extension GL_EXT_control_flow_attributes : require
invariant gl_Position;
layout(binding=0) uniform U { mat4 vp; vec4 light[4]; };
layout(location=0) in vec4 p;
layout(location=0) out vec4 color;
void main() {
  gl_Position = vp * p;
  float w[4]; vec4 c = vec4(0);
  [[unroll]] for (int i = 0; i < 4; ++i) w[i] = dot(light[i], p);
  [[unroll]] for (int i = 0; i < 4; ++i) c += w[3 - i] * light[i];
  color = c; if (c.x > 1) color = p;
}
