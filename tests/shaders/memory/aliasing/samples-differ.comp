// Different samples of one pixel are different texels.
// no-run
// expect: OpImageRead == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(binding = 1, rgba32ui) uniform uimage2DMS picture;
void main() {
  uint before = imageLoad(picture, ivec2(0), 0).x;
  imageStore(picture, ivec2(0), 1, uvec4(500));
  a[0] = before * 3 + imageLoad(picture, ivec2(0), 0).x;
}
