// An atomic reads its word, so the store before it stays.
// expect: store.StorageBuffer == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  a[0] = 1;
  atomicAdd(a[0], 5);
  a[0] = 2;
}
