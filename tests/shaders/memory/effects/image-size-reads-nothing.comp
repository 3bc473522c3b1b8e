// The size of an image does not depend on its contents.
// expect: OpImageWrite == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(binding = 1, rgba8ui) uniform uimage2D picture;
void main() {
  imageStore(picture, ivec2(0), uvec4(1));
  uint seen = imageSize(picture).x;
  imageStore(picture, ivec2(0), uvec4(2));
  a[0] = seen;
}
