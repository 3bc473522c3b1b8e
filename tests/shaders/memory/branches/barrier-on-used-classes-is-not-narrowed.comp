// A barrier keeps naming every class that is accessed around it.
// expect: 328 == 1
// expect: OpMemoryBarrier == 1
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
shared uint word;
void main() {
  a[0] = n;
  word = m;
  // 328 is AcquireRelease | UniformMemory | WorkgroupMemory.
  memoryBarrier(gl_ScopeWorkgroup, gl_StorageSemanticsBuffer | gl_StorageSemanticsShared, gl_SemanticsAcquireRelease);
  a[1] = a[0] * word;
}
