// A memory barrier that only releases leaves what is known.
// expect: load.StorageBuffer == 1
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  uint before = a[0];
  memoryBarrier(gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
  a[9] = before * 3 + a[0];
}
