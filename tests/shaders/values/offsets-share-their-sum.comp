// Constants move out of a sum, so that its variable part is computed once.
// expect: OpIAdd == 3
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
void main() {
  uint p = a[0], q = a[1];
  b[0] = p + 1 + q;
  b[1] = p + 2 + q;
}
