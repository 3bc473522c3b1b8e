// Nor does it sink back into the loop.
// expect: loop.OpBitReverse == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
void main() {
  uint v = bitfieldReverse(a[0]);
  for (uint i = 0; i < (a[1] & 15); i++) {
    if (a[i] > 9) b[i] = v;
  }
}
