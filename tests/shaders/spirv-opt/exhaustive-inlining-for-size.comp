#version 450
// -Os alone would keep these calls.
// flags: -Os --inline-entry-points-exhaustive
// expect: OpFunctionCall == 0
layout(binding = 0) buffer A { uint a[]; };
uint mix_up(uint x) {
  for (uint i = 0; i < (x & 7); ++i) x = (x ^ x >> 7) * 0x9E3779B9 + (x >> 13 ^ x << 5) * i;
  return x;
}
void main() { a[0] = mix_up(a[1]) + mix_up(a[2]) + mix_up(a[3]) + mix_up(a[4]); }
