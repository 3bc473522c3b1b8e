// Memory barriers keep their order with an atomic between them.
// expect: OpMemoryBarrier == 2
#version 460
layout(local_size_x = 32) in;
layout(binding = 0) buffer A { uint a[]; };
shared uint s[32];
void main() {
  uint id = gl_LocalInvocationIndex;
  s[id] = a[id];
  a[id + 32] = id;
  barrier();
  a[id + 64] = 1;
  memoryBarrierBuffer();
  atomicAdd(a[100], 1);
  memoryBarrierBuffer();
  a[id + 64] += 1;
  barrier();
  a[id] = s[31 - id] + a[63 - id];
}
