// The break may be the bounds check, so the load after it is not hoisted above it.
// expect: loop.load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  uint i = 0, sum = 0;
  do {
    if (atomicAdd(a[1], 1) > m) break;
    sum = sum * 3 + a[2];
  } while (++i < (n & 15));
  a[20] = sum;
}
