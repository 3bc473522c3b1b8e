// A store is not forwarded past a switch with a case that may write its word.
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  a[0] = n;
  uint sum = 1;
  switch (m & 3) {
    case 0: a[1] = 5; break;
    case 1: a[n & 3] = 6; break;
  }
  sum = a[0];
  a[20] = sum;
}
