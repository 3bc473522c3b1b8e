// The two orders of a subtraction are not.
// expect: OpISub == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
void main() {
  b[0] = a[0] - a[1];
  b[1] = a[1] - a[0];
}
