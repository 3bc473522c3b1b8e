// A compare-exchange has two semantics operands, and acquires by them.
// expect: load.StorageBuffer == 2
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  uint before = a[0];
  atomicCompSwap(a[1], 0u, 1u, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquire,
                 gl_StorageSemanticsBuffer, gl_SemanticsAcquire);
  a[9] = before * 3 + a[0];
}
