// A relaxed atomic on another word keeps no store alive.
// expect: store.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  a[0] = 1;
  atomicAdd(a[1], 5);
  a[0] = 2;
}
