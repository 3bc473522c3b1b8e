// Even an atomic store counts as reading its word.
// expect: store.StorageBuffer == 2
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  a[0] = 1;
  atomicStore(a[0], 5u, gl_ScopeDevice, 0, gl_SemanticsRelaxed);
  a[0] = 2;
}
