// Lanes of two vectors, inserted one by one, are one shuffle.
// expect: OpVectorShuffle == 1
// expect: OpCompositeInsert == 0
// expect: OpCompositeExtract == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uvec4 a[16]; };
layout(binding = 1) restrict buffer B { uvec4 b[16]; };
void main() {
  uvec4 v, p = a[0], q = a[1];
  v.x = q.w;
  v.y = p.x;
  v.z = q.y;
  v.w = p.z;
  b[0] = v;
}
