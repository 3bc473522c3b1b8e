// A Restrict image overlaps no buffer.
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(binding = 1, r32ui) restrict uniform uimage2D picture;
void main() {
  uint before = a[0];
  imageStore(picture, ivec2(0), uvec4(500));
  a[9] = before * 3 + a[0];
}
