#version 450
// A release later in a loop's body also stands between a copy and the next iteration's use of it.
// expect: store.Function >= 1
// no-run
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) restrict nonprivate buffer A { uint slot[4]; };
layout(binding = 1) restrict buffer B { uint is_free, count, result[]; };
void main() {
  uint copy[4] = uint[](slot[0], slot[1], slot[2], slot[3]);
  for (uint i = 0; i < count; ++i) {
    result[i] = copy[i & 3];
    atomicStore(is_free, 1u, gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
  }
}
