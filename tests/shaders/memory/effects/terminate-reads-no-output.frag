// OpTerminateInvocation throws outputs away, so the first store is dead.
// expect: store.Output == 1
#version 460
#extension GL_EXT_terminate_invocation : require
layout(location = 0) in float alpha;
layout(location = 0) out vec4 color;
void main() {
  color = vec4(1);
  if (alpha < 0.5) terminateInvocation;
  color = vec4(2);
}
