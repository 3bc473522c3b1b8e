// An arm that returns does not reach the join, so what it writes is no matter.
// expect: load.StorageBuffer == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  a[0] = n;
  uint sum = 1;
  if (m > 3) {
    a[m & 3] = 5;
    return;
  }
  sum = a[0];
  a[20] = sum;
}
