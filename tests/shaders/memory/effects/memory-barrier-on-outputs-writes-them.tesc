// OutputMemory ends what is known of outputs.
// expect: load.Output == 1
#version 460
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
layout(vertices = 3) out;
layout(location = 0) out float shade[];
void main() {
  shade[gl_InvocationID] = 1.0;
  memoryBarrier(gl_ScopeWorkgroup, gl_StorageSemanticsOutput, gl_SemanticsAcquire);
  shade[gl_InvocationID] += 2.0;
}
