// A summary includes the callee's own calls.
// flags: --no-inline
// expect: OpFunctionCall >= 1
// expect: store.StorageBuffer == 3
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
uint inner() { return a[0]; }
void callee() { a[5] = inner(); }
void main() {
  a[0] = 1;
  callee();
  a[0] = 2;
}
