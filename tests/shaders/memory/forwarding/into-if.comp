// A store is forwarded into a branch.
// expect: load.StorageBuffer == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  a[0] = n;
  uint sum = 1;
  if (m > 3) a[1] = a[0];
  a[20] = sum;
}
