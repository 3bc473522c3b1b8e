// An unknown coordinate may name the texel that is known.
// expect: OpImageRead == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
layout(binding = 1, r32ui) uniform uimage2D picture;
void main() {
  uint before = imageLoad(picture, ivec2(0, 1)).x;
  imageStore(picture, ivec2(0, n & 1), uvec4(500));
  a[0] = before * 3 + imageLoad(picture, ivec2(0, 1)).x;
}
