// A store is forwarded though its index may be out of bounds.
// no-run
// expect: load.StorageBuffer == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(binding = 1) buffer B { uint b[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  a[n] = m;
  b[0] = a[n];
}
