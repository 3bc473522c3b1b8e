// A loop that writes an image ends what was known of its texels.
// expect: OpImageRead == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[16]; };
layout(binding = 1, r32ui) restrict uniform uimage2D picture;
void main() {
  uint before = imageLoad(picture, ivec2(0)).x;
  for (int i = 0; i < int(a[0] & 3); i++) imageStore(picture, ivec2(i, 0), uvec4(9));
  a[1] = before + imageLoad(picture, ivec2(0)).x;
}
