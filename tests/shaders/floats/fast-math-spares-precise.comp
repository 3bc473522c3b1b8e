// But not in a precise expression.
// flags: --fast-math
// expect: OpFAdd == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { float a[16]; };
layout(binding = 1) restrict buffer B { float b[16]; };
void main() {
  precise float sum = a[0] + 0.0;
  b[0] = sum;
}
