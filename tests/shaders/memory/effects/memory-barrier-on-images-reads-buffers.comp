// ImageMemory names all device memory, since an image can overlap a buffer.
// expect: store.StorageBuffer == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  a[0] = 1;
  memoryBarrierImage();
  a[0] = 2;
}
