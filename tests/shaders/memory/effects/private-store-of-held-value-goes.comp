// Without NonPrivatePointer, a store of the value already there goes.
// expect: store.StorageBuffer == 1
#version 460
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  uint held = a[0];
  a[1] = held;
  a[0] = held;
}
