// A buffer store outlives OpTerminateInvocation.
// no-run
// expect: store.StorageBuffer == 2
#version 460
#extension GL_EXT_terminate_invocation : require
layout(binding = 0) buffer A { uint a[]; };
layout(location = 0) in float alpha;
void main() {
  a[0] = uint(1);
  if (alpha < 0.5) terminateInvocation;
  a[0] = uint(2);
}
