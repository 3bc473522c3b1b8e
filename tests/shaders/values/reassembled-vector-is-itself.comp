// A vector that is taken apart and put together is not touched.
// expect: OpCompositeConstruct == 0
// expect: OpVectorShuffle == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uvec4 a[16]; };
layout(binding = 1) restrict buffer B { uvec4 b[16]; };
void main() {
  uvec4 v = a[0];
  b[0] = uvec4(v.xy, v.z, v.w);
}
