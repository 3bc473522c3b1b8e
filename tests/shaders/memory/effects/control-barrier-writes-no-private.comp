// What is known of Private memory survives a control barrier.
// expect: load.Private == 0
// expect: load.Function == 0
#version 460
layout(local_size_x = 32) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
uint own[4] = uint[](5, 6, 7, 8);
void main() {
  uint id = gl_LocalInvocationIndex;
  own[id & 3] = n;
  barrier();
  a[id] = own[id & 3];
}
