// An unknown sample may be the one that is known, or another.
// no-run
// expect: OpImageRead == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
layout(binding = 1, rgba32ui) uniform uimage2DMS picture;
void main() {
  uint before = imageLoad(picture, ivec2(0), 0).x;
  imageStore(picture, ivec2(0), int(n & 1), uvec4(500));
  a[0] = before * 3 + imageLoad(picture, ivec2(0), 0).x;
}
