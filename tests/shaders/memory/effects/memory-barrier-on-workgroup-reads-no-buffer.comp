// WorkgroupMemory does not name buffers.
// expect: store.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  a[0] = 1;
  memoryBarrierShared();
  a[0] = 2;
}
