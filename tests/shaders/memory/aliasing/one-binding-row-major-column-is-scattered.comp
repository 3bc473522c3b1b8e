// A column of a row-major matrix reaches into every row: column 1 ends at a[13].
// expect: 1111 == 0
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uint a[32]; };
layout(binding = 0, row_major) buffer View { mat4 grid; };
void main() {
  a[13] = 1000;
  grid[1] = vec4(n);
  a[31] = a[13] + 111;
}
