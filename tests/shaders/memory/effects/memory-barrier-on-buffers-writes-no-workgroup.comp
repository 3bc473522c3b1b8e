// A barrier on UniformMemory leaves what is known of workgroup memory.
// expect: load.Workgroup == 0
#version 460
layout(local_size_x = 32) in;
layout(binding = 0) buffer A { uint a[]; };
shared uint s[32];
void main() {
  uint id = gl_LocalInvocationIndex;
  s[id] = a[id];
  memoryBarrierBuffer();
  a[id] = s[id] + 1;
}
