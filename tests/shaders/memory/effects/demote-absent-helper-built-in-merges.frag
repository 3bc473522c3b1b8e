// Without a demote between them, two loads of HelperInvocation merge.
// env: vulkan1.1
// expect: load.Input == 2
#version 460
layout(location = 0) in float alpha;
layout(location = 0) out vec4 color;
void main() {
  bool before = gl_HelperInvocation;
  if (alpha < 0.5) before = !before;
  bool after = gl_HelperInvocation;
  color = vec4(before, dFdx(float(after)), 0, 1);
}
