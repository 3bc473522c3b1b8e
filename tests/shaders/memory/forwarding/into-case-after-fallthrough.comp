// A case that falls through brings its writes along.
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  a[0] = n;
  uint sum = 1;
  switch (m & 3) {
    case 0: a[n & 3] = 5;
    case 1: sum = a[0];
  }
  a[20] = sum;
}
