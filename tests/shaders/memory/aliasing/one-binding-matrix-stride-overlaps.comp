// With a matrix stride of 16 bytes, column 1 starts at a[4].
// expect: 1111 == 0
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uint a[32]; };
layout(binding = 0, std140) buffer View { mat2 grid; };
void main() {
  a[4] = 1000;
  grid[1][0] = float(n);
  a[31] = a[4] + 111;
}
