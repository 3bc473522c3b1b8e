// A format of 16-bit integers loses bits, so the texel is read back.
// expect: OpImageRead == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
layout(binding = 1, rgba16ui) uniform uimage2D picture;
void main() {
  imageStore(picture, ivec2(0), uvec4(n, 300, 70000, 5));
  uvec4 seen = imageLoad(picture, ivec2(0));
  a[0] = seen.x + seen.y + seen.z + seen.w;
}
