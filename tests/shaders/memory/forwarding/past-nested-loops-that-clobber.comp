// A store is not forwarded past loops that may write its word.
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  a[0] = n;
  uint sum = 1;
  for (uint i = 0; i < (n & 7); i++) {
    for (uint j = 0; j < (m & 7); j++) atomicAdd(a[j], 1);
  }
  sum = a[0];
  a[20] = sum;
}
