// A buffer with non-private accesses may be written by someone else.
// flags: --infer-access
// expect: NonWritable == 0
#version 460
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
layout(local_size_x = 1) in;
layout(binding = 1) buffer B { uint b[]; };
layout(binding = 0) restrict nonprivate buffer A { uint a[]; };
void main() {
  b[0] = a[0];
}
