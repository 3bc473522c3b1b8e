// A control barrier publishes no Private store, so the store of 1111 is dead.
// expect: 1111 == 0
#version 460
layout(local_size_x = 32) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
uint own[4] = uint[](5, 6, 7, 8);
void main() {
  uint id = gl_LocalInvocationIndex;
  own[id & 3] = 1111;
  barrier();
  own[id & 3] = 2;
  a[id] = own[n & 3];
}
