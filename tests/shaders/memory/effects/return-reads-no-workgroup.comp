// Workgroup memory dies with the shader, so its last store goes.
// expect: 1111 == 0
#version 460
layout(local_size_x = 32) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
shared uint s[32];
void main() {
  uint id = gl_LocalInvocationIndex;
  s[id] = n;
  barrier();
  a[id + 32] = s[n & 31];
  barrier();
  s[id] = 1111;
}
