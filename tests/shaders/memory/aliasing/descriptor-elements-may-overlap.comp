// Two elements of a descriptor array may overlap at any offset, even under Restrict.
// expect: load.StorageBuffer == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict buffer Pool { uint w[8]; } pool[2];
void main() {
  uint before = pool[0].w[0];
  pool[1].w[1] = 500;
  pool[0].w[7] = before * 3 + pool[0].w[0];
}
