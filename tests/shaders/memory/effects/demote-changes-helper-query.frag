// OpIsHelperInvocationEXT gives another answer after a demote.
// env: vulkan1.1
// expect: OpIsHelperInvocationEXT == 2
#version 460
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) in float alpha;
layout(location = 0) out vec4 color;
void main() {
  bool before = helperInvocationEXT();
  if (alpha < 0.5) demote;
  bool after = helperInvocationEXT();
  color = vec4(before, dFdx(float(after)), 0, 1);
}
