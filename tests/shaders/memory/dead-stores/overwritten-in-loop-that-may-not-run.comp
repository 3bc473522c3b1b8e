// A store is alive when the loop that overwrites it may not run.
// expect: 1111 == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  a[0] = 1111;
  for (uint i = 0; i < (n & 7); i++) a[0] = atomicAdd(a[1], 1);
}
