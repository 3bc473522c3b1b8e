// A MakeTexelAvailable write is never dead.
// expect: OpImageWrite == 2
#version 460
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(binding = 0, r32ui) coherent uniform uimage2D picture;
void main() {
  imageStore(picture, ivec2(0), uvec4(1));
  imageStore(picture, ivec2(0), uvec4(2));
}
