// A relaxed atomic on another word leaves what is known of a[0].
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  uint before = a[0];
  atomicAdd(a[1], 5);
  a[9] = before * 3 + a[0];
}
