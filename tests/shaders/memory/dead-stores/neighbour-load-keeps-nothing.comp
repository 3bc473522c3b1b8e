// A load of a[i + 1] does not read a[i].
// expect: 1111 == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  uint i = n & 7;
  a[i] = 1111;
  a[20] = a[i + 1];
  a[i] = 2;
}
