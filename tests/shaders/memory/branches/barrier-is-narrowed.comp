// A barrier stops naming a class that the shader never accesses.
// expect: 328 == 0
// expect: OpMemoryBarrier == 1
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  a[0] = n;
  // 328 is AcquireRelease | UniformMemory | WorkgroupMemory.
  memoryBarrier(gl_ScopeWorkgroup, gl_StorageSemanticsBuffer | gl_StorageSemanticsShared, gl_SemanticsAcquireRelease);
  a[1] = a[0];
}
