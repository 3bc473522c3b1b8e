// NonPrivatePointer loads merge, and an overwritten store dies.
// expect: load.StorageBuffer == 1
// expect: store.StorageBuffer == 1
#version 460
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
layout(local_size_x = 1) in;
layout(binding = 0) nonprivate buffer A { uint a[]; };
void main() {
  uint sum = a[0] * 3 + a[0];
  a[1] = 1;
  a[1] = sum;
}
