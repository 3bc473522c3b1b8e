// A value that a loop does not change is computed before it.
// expect: loop.OpBitReverse == 0
// expect: OpBitReverse == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
void main() {
  uint v = a[0];
  for (uint i = 0; i < (a[1] & 15); i++) b[i] = bitfieldReverse(v) + i;
}
