// An invariant load leaves every loop that always reaches it.
// expect: loop.load.StorageBuffer == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  uint i = 0, sum = 0;
  do {
    uint j = 0;
    do sum = sum * 3 + a[2];
    while (++j < (m & 7));
  } while (++i < (n & 15));
  a[20] = sum;
}
