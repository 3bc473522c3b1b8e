// A releasing memory barrier publishes the store before it.
// expect: store.StorageBuffer == 2
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  a[0] = 1;
  memoryBarrier(gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
  a[0] = 2;
}
