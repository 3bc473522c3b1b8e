// A store of the value already there goes.
// expect: store.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  uint held = a[0];
  a[1] = held + 1;
  a[0] = held;
}
