// The callee stores only to a[1], so a[0] is still known.
// flags: --no-inline
// expect: OpFunctionCall >= 1
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
void callee() { a[1] = 500; }
void main() {
  uint before = a[0];
  callee();
  a[9] = before * 3 + a[0];
}
