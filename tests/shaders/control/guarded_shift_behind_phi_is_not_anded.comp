// The poison of a shift by too much also comes through a phi.
// expect: OpLogicalAnd == 0
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer B { uint n, m, k, o; };
void main() {
  uint a = n, bits = 0u;
  for (uint i = 0u; i < k; ++i) bits = m >> a;
  if (a < 32u && (bits & 1u) != 0u) o = 1u;
}
