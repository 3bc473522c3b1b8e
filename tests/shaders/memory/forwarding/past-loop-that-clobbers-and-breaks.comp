// A write just before a break reaches the code after the loop.
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  a[0] = n;
  uint sum = 1;
  for (uint i = 0; i < (n & 7); i++) {
    if (i == (m & 3)) {
      a[i] = 5;
      break;
    }
  }
  sum = a[0];
  a[20] = sum;
}
