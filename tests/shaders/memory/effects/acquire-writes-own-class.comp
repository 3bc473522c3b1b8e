// An acquiring atomic on a buffer ends what is known of buffers, whichever classes it names.
// expect: load.StorageBuffer == 2
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  uint before = a[0];
  atomicAdd(a[1], 1u, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquire);
  a[9] = before * 3 + a[0];
}
