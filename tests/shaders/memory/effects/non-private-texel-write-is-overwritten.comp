// A NonPrivateTexel write dies as a plain one does.
// expect: OpImageWrite == 1
#version 460
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(binding = 0, r32ui) nonprivate uniform uimage2D picture;
void main() {
  imageStore(picture, ivec2(0), uvec4(1));
  imageStore(picture, ivec2(0), uvec4(2));
}
