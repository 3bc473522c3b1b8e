// A product of a 64-bit header phi of constants folds on each edge.
// expect: OpIMul == 0
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  uint64_t k = uint64_t(3);
  uint i = 0;
  do {
    a[i] = uint(k * uint64_t(23));
    k = uint64_t(0x500000007ul);
  } while (++i < (n & 15));
}
