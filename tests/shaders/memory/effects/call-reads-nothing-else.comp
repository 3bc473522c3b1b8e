// The callee loads only a[1], so the store before the call is dead.
// flags: --no-inline
// expect: OpFunctionCall >= 1
// expect: store.StorageBuffer == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
void callee() { a[5] = a[1]; }
void main() {
  a[0] = 1;
  callee();
  a[0] = 2;
}
