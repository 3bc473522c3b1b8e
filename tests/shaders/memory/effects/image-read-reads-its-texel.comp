// An image read that may hit the texel keeps the write before it.
// expect: OpImageWrite == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
layout(binding = 1, rgba8ui) uniform uimage2D picture;
void main() {
  imageStore(picture, ivec2(0), uvec4(1));
  uint seen = imageLoad(picture, ivec2(n & 1, 0)).x;
  imageStore(picture, ivec2(0), uvec4(2));
  a[0] = seen;
}
