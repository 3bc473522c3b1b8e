// Only a store that surely covers a place makes an earlier one dead.
// expect: store.StorageBuffer == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  a[0] = 1;
  a[n & 3] = 500;
}
