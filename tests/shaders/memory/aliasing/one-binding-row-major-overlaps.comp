// In a row-major matrix, row 2 of column 1 is a[9].
// expect: 1111 == 0
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uint a[32]; };
layout(binding = 0, row_major) buffer View { mat4 grid; };
void main() {
  a[9] = 1000;
  grid[1][2] = float(n);
  a[31] = a[9] + 111;
}
