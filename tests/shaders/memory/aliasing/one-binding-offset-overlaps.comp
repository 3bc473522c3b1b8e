// Offset puts the other view's first member on a[4].
// expect: 1111 == 0
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uint a[32]; };
layout(binding = 0) buffer View { layout(offset = 16) uint word; };
void main() {
  a[4] = 1000;
  word = n;
  a[31] = a[4] + 111;
}
