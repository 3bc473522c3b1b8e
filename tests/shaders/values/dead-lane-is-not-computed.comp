// A lane that nothing reads goes, also around a loop.
// expect: OpBitReverse == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uvec4 a[16]; };
layout(binding = 1) restrict buffer B { uvec4 b[16]; };
void main() {
  uvec4 v = a[0];
  for (uint i = 0; i < (a[1].x & 7); i++) {
    v.w = bitfieldReverse(v.w);
    v += a[2];
  }
  b[0].x = v.x;
}
