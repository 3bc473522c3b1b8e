// Without the hint it is a select.
// expect: OpBranchConditional == 0
// expect: OpSelect == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
void main() {
  uint v = a[0];
  if (v > 9) v += 3;
  b[0] = v;
}
