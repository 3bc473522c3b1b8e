// The callee may store to a[0], so it is loaded again.
// flags: --no-inline
// expect: OpFunctionCall >= 1
// expect: load.StorageBuffer == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void callee() { a[n & 3] = 500; }
void main() {
  uint before = a[0];
  callee();
  a[9] = before * 3 + a[0];
}
