// A write late in the inner loop reaches the load early in the outer one.
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  a[0] = n;
  uint sum = 1;
  for (uint i = 0; i < (n & 7); i++) {
    sum = sum * 3 + a[0];
    for (uint j = 0; j < (m & 7); j++) atomicAdd(a[j], sum);
  }
  a[20] = sum;
}
