// The comparison stays by its branch, though the value that it compares leaves the loop.
// expect: loop.OpIEqual == 1
// expect: loop.OpBitReverse == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
void main() {
  for (uint i = 0; i < (a[1] & 15); i++) {
    if (bitfieldReverse(a[0]) == a[2]) b[i] = i;
  }
}
