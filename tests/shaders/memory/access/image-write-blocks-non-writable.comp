// An image write may hit the buffer, so it is not NonWritable.
// flags: --infer-access
// expect: NonWritable == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(binding = 1, r32ui) uniform uimage2D picture;
void main() {
  imageStore(picture, ivec2(0), uvec4(a[0]));
}
