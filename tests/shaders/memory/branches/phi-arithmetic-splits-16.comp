// A product of a 16-bit header phi of constants folds on each edge.
// expect: OpIMul == 0
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  uint16_t k = uint16_t(3);
  uint i = 0;
  do {
    a[i] = uint(k * uint16_t(23));
    k = uint16_t(50000);
  } while (++i < (n & 15));
}
