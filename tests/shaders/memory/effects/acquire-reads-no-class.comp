// An atomic that only acquires publishes nothing.
// expect: store.StorageBuffer == 1
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
shared uint flag;
void main() {
  a[0] = 1;
  atomicAdd(flag, 1u, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsAcquire);
  a[0] = 2;
}
