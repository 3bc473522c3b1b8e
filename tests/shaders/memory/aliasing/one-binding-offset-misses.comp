// Offset puts the other view's first member past a[0], though both are member 0.
// expect: 1111 == 1
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uint a[32]; };
layout(binding = 0) buffer View { layout(offset = 16) uint word; };
void main() {
  a[0] = 1000;
  word = n;
  a[31] = a[0] + 111;
}
