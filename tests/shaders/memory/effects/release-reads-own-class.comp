// A releasing atomic on a buffer publishes buffer stores, whichever classes it names.
// expect: store.StorageBuffer == 2
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  a[0] = 1;
  atomicAdd(a[1], 1u, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsRelease);
  a[0] = 2;
}
