// A store is dead when a loop that always runs overwrites it.
// expect: 1111 == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  a[0] = 1111;
  uint i = 0;
  do a[0] = atomicAdd(a[1], 1);
  while (++i < (n & 7));
}
