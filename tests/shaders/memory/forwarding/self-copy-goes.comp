// A copy of an array onto itself goes, which leaves only the pointer to the result.
// expect: OpAccessChain == 1
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uint rows[2][8]; uint result; };
void main() {
  rows[n & 1] = rows[n & 1];
  result = 1;
}
