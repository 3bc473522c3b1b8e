// A buffer outlives the shader, so its last store stays.
// expect: 1111 == 1
#version 460
layout(local_size_x = 32) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  uint id = gl_LocalInvocationIndex;
  a[id] = n;
  barrier();
  a[id + 32] = a[n & 31];
  barrier();
  a[id] = 1111;
}
