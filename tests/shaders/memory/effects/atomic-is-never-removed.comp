// Atomic loads and stores are not removed, merged or forwarded.
// expect: OpAtomicLoad == 3
// expect: OpAtomicStore == 2
// expect: load.StorageBuffer == 1
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  a[0] = 7;
  uint first = atomicLoad(a[0], gl_ScopeDevice, 0, gl_SemanticsRelaxed);
  uint second = atomicLoad(a[0], gl_ScopeDevice, 0, gl_SemanticsRelaxed);
  uint unused = atomicLoad(a[0], gl_ScopeDevice, 0, gl_SemanticsRelaxed);
  atomicStore(a[1], first, gl_ScopeDevice, 0, gl_SemanticsRelaxed);
  atomicStore(a[1], second, gl_ScopeDevice, 0, gl_SemanticsRelaxed);
  a[2] = a[1];
}
