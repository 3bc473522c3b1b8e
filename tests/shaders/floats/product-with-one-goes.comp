// Elsewhere it does nothing.
// expect: OpFMul == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { float a[16]; };
layout(binding = 1) restrict buffer B { float b[16]; };
void main() {
  b[0] = a[0] * 1.0;
}
