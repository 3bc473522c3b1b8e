// An image and a buffer can share an allocation.
// expect: load.StorageBuffer == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(binding = 1, r32ui) uniform uimage2D picture;
void main() {
  uint before = a[0];
  imageStore(picture, ivec2(0), uvec4(500));
  a[9] = before * 3 + a[0];
}
