// Unsigned products, quotients and remainders by a power of two need no multiplier or divider.
// expect: OpIMul == 0
// expect: OpUDiv == 0
// expect: OpUMod == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
void main() {
  b[0] = a[0] * 8;
  b[1] = a[1] / 16;
  b[2] = a[2] % 32;
}
