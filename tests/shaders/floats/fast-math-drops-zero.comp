// Fast math ignores both.
// flags: --fast-math
// expect: OpFAdd == 0
// expect: OpFMul == 0
// no-run
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { float a[16]; };
layout(binding = 1) restrict buffer B { float b[16]; };
void main() {
  b[0] = a[0] + 0.0;
  b[1] = a[1] * 0.0;
}
