// With a stride of 16 bytes, element 1 of the other view is a[4].
// expect: 1111 == 0
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uint a[32]; };
layout(binding = 0, std140) buffer View { uint sparse[4]; };
void main() {
  a[4] = 1000;
  sparse[1] = n;
  a[31] = a[4] + 111;
}
