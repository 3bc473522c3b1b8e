// A barrier on UniformMemory publishes no workgroup store.
// expect: store.Workgroup == 1
#version 460
layout(local_size_x = 32) in;
layout(binding = 0) buffer A { uint a[]; };
shared uint s[32];
void main() {
  uint id = gl_LocalInvocationIndex;
  s[id] = 1;
  memoryBarrierBuffer();
  s[id] = a[id];
  barrier();
  a[id] = s[31 - id];
}
