// Two views may differ in base level or layer, so coordinates prove nothing between them.
// expect: OpImageRead == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(binding = 1, r32ui) uniform uimage2D picture;
layout(binding = 2, r32ui) uniform uimage2D other;
void main() {
  uint before = imageLoad(picture, ivec2(0, 1)).x;
  imageStore(other, ivec2(0, 0), uvec4(500));
  a[0] = before * 3 + imageLoad(picture, ivec2(0, 1)).x;
}
