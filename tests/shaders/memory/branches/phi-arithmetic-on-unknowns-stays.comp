// Splitting a product of a header phi of unknown values would only double it.
// expect: OpIMul == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  uint k = uint(m);
  uint i = 0;
  do {
    a[i] = uint(k * uint(23));
    k = uint(a[i + 16]);
  } while (++i < (n & 15));
}
