// The branch may be the bounds check, so the load stays under it.
// expect: loop.load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  uint i = 0, sum = 0;
  do {
    if (i == m) sum = sum * 3 + a[m];
  } while (++i < (n & 15));
  a[20] = sum;
}
