// A store in a loop is dead when no iteration reads it and it is overwritten afterwards.
// expect: 1111 == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  uint i = 0, sum = 0;
  do {
    sum += a[1];
    a[0] = 1111;
  } while (++i < (n & 7));
  a[0] = sum;
}
