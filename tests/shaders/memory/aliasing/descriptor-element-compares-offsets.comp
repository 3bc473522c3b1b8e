// Within one element of a descriptor array, different offsets are disjoint.
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict buffer Pool { uint w[8]; } pool[2];
void main() {
  uint before = pool[1].w[0];
  pool[1].w[1] = 500;
  pool[1].w[7] = before * 3 + pool[1].w[0];
}
