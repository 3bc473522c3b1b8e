// A store is forwarded past a switch that writes other words.
// expect: load.StorageBuffer == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  a[0] = n;
  uint sum = 1;
  switch (m & 3) {
    case 0: a[1] = 5; break;
    case 1: a[2] = 6; break;
  }
  sum = a[0];
  a[20] = sum;
}
