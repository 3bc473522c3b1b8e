// A load of another word keeps no store alive.
// expect: store.StorageBuffer == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  a[0] = 1;
  uint seen = a[1];
  a[0] = 2;
  a[9] = seen;
}
