// A barrier in the callee ends what the caller knows.
// flags: --no-inline
// expect: OpFunctionCall >= 1
// expect: load.StorageBuffer == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
void callee() { a[1] = 500; memoryBarrierBuffer(); }
void main() {
  uint before = a[0];
  callee();
  a[9] = before * 3 + a[0];
}
