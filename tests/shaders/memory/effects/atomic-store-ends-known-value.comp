// An atomic store changes its word.
// expect: load.StorageBuffer == 1
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[16]; };
void main() {
  a[0] = 5;
  atomicStore(a[0], 7u, gl_ScopeDevice, gl_StorageSemanticsNone, gl_SemanticsRelaxed);
  a[1] = a[0];
}
