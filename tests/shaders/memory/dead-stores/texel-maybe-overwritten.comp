// A write to an unknown texel covers nothing.
// expect: OpImageWrite == 2
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0, rgba8) uniform image2D picture;
void main() {
  imageStore(picture, ivec2(1, 0), vec4(0.25));
  imageStore(picture, ivec2(n & 1, 0), vec4(1));
}
