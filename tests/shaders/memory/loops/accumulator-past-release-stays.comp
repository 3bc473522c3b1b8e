// A release in the loop publishes each value.
// expect: loop.store.StorageBuffer == 1
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uint total; uint flag; uint rows[16]; };
void main() {
  uint i = 0;
  do {
    total += rows[i];
    memoryBarrier(gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
  } while (++i < (n & 15));
}
