// Private memory dies with the shader, so its last store goes.
// expect: 1111 == 0
#version 460
layout(local_size_x = 32) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
uint own[32] = uint[](0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7,
                      0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7);
void main() {
  uint id = gl_LocalInvocationIndex;
  own[id] = n;
  barrier();
  a[id + 32] = own[n & 31];
  barrier();
  own[id] = 1111;
}
