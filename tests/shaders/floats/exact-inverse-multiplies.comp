// Only a power of two has an exact inverse.
// expect: OpFDiv == 1
// expect: OpFMul == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { float a[16]; };
layout(binding = 1) restrict buffer B { float b[16]; };
void main() {
  b[0] = a[0] / 8.0;
  b[1] = a[1] / 3.0;
}
