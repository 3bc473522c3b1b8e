// A NonPrivatePointer store stays even when the word already holds its value.
// expect: store.StorageBuffer == 2
#version 460
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(binding = 0) nonprivate buffer A { uint a[]; };
void main() {
  uint held = a[0];
  a[1] = held;
  a[0] = held;
}
