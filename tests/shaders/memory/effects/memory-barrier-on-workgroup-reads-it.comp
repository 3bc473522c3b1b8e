// A barrier on WorkgroupMemory publishes the workgroup store before it.
// expect: store.Workgroup == 2
#version 460
layout(local_size_x = 32) in;
layout(binding = 0) buffer A { uint a[]; };
shared uint s[32];
void main() {
  uint id = gl_LocalInvocationIndex;
  s[id] = 1;
  memoryBarrierShared();
  s[id] = a[id];
  barrier();
  a[id] = s[31 - id];
}
