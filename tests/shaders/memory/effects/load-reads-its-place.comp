// A load that may hit a[0] keeps the store before it.
// expect: store.StorageBuffer == 3
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  a[0] = 1;
  uint seen = a[n & 3];
  a[0] = 2;
  a[9] = seen;
}
