// Coherent loads do not merge, and a Coherent store is never dead.
// expect: load.StorageBuffer == 2
// expect: store.StorageBuffer == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) coherent buffer A { uint a[]; };
void main() {
  uint sum = a[0] * 3 + a[0];
  a[1] = 1;
  a[1] = sum;
}
