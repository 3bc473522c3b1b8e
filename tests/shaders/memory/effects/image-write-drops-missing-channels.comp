// A format of one channel reads back as (x, 0, 0, 1), whatever was written: the sum is not 70305.
// expect: 70305 == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
layout(binding = 1, r32ui) uniform uimage2D picture;
void main() {
  imageStore(picture, ivec2(0), uvec4(n, 300, 70000, 5));
  uvec4 seen = imageLoad(picture, ivec2(0));
  a[0] = seen.y + seen.z + seen.w;
}
