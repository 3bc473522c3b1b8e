// An atomic that acquires buffer memory ends what is known of it.
// expect: load.StorageBuffer == 2
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
shared uint flag;
void main() {
  uint before = a[0];
  atomicAdd(flag, 1u, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsAcquire);
  a[9] = before * 3 + a[0];
}
