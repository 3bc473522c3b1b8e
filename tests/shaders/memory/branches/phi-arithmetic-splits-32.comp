// A product of a 32-bit header phi of constants folds on each edge.
// expect: OpIMul == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  uint k = uint(3);
  uint i = 0;
  do {
    a[i] = uint(k * uint(23));
    k = uint(500000000);
  } while (++i < (n & 15));
}
