// A write to a texel covers an earlier one, whatever the format.
// expect: OpImageWrite == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0, rgba8) uniform image2D picture;
void main() {
  imageStore(picture, ivec2(1, 0), vec4(0.25));
  imageStore(picture, ivec2(1, 0), vec4(1));
}
