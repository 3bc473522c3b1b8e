// NonPrivateTexel reads merge as plain ones do.
// expect: OpImageRead == 1
#version 460
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(binding = 1, r32ui) nonprivate uniform uimage2D picture;
void main() {
  uvec4 unused = imageLoad(picture, ivec2(1, 0));
  a[0] = imageLoad(picture, ivec2(0)).x * 3 + imageLoad(picture, ivec2(0)).x;
}
