// ImageMemory ends what is known of buffers too.
// expect: load.StorageBuffer == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  uint before = a[0];
  memoryBarrierImage();
  a[9] = before * 3 + a[0];
}
