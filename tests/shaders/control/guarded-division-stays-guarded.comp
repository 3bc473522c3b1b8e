// A division is not moved out from under the test of its divisor.
// expect: OpBranchConditional == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
void main() {
  uint v = a[0], d = a[1] & 3;
  if (d != 0) v /= d;
  b[0] = v;
}
