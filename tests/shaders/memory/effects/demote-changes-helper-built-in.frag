// HelperInvocation changes at a demote, though the built-in lacks Volatile.
// env: vulkan1.1
// no-run
// expect: load.Input == 3
#version 460
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) in float alpha;
layout(location = 0) out vec4 color;
void main() {
  bool before = gl_HelperInvocation;
  if (alpha < 0.5) demote;
  bool after = gl_HelperInvocation;
  color = vec4(before, dFdx(float(after)), 0, 1);
}
