// An atomic load sees the store before it, though another follows.
// expect: 1111 == 1
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[16]; };
void main() {
  a[0] = 1111;
  a[1] = atomicLoad(a[0], gl_ScopeDevice, gl_StorageSemanticsNone, gl_SemanticsRelaxed);
  a[0] = 2;
}
