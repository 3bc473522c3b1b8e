// A store of the old value is needed once the word may have changed.
// expect: store.StorageBuffer == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  uint held = a[0];
  a[n & 3] = held + 1;
  a[0] = held;
}
