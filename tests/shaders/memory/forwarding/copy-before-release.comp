#version 450
// A copy taken before a release is not read from its source after it: another invocation may then overwrite the source.
// expect: store.Function >= 1
// no-run
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) restrict nonprivate buffer A { uint slot[4]; };
layout(binding = 1) restrict buffer B { uint is_free, index, result; };
void main() {
  if (gl_GlobalInvocationID.x == 1) {
    if (atomicLoad(is_free, gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsAcquire) == 1) slot[0] = 0;
    return;
  }
  uint copy[4] = uint[](slot[0], slot[1], slot[2], slot[3]);
  atomicStore(is_free, 1u, gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
  result = copy[index & 3];
}
