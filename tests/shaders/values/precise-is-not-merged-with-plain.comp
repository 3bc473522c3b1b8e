// A precise product is not replaced by one that a driver may contract.
// expect: OpFMul == 2
// expect: NoContraction == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { float a[16]; };
layout(binding = 1) restrict buffer B { float b[16]; };
void main() {
  b[0] = a[0] * a[1];
  precise float exact = a[0] * a[1];
  b[1] = exact;
}
