// An atomic load may see a newer value, so a later load must not return the older one.
// expect: load.StorageBuffer == 2
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  uint before = a[0];
  atomicLoad(a[0], gl_ScopeDevice, 0, gl_SemanticsRelaxed);
  a[9] = before * 3 + a[0];
}
