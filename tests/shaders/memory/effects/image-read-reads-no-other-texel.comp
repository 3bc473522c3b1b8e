// A read of another texel keeps no write alive.
// expect: OpImageWrite == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(binding = 1, rgba8ui) uniform uimage2D picture;
void main() {
  imageStore(picture, ivec2(0), uvec4(1));
  uint seen = imageLoad(picture, ivec2(1, 0)).x;
  imageStore(picture, ivec2(0), uvec4(2));
  a[0] = seen;
}
