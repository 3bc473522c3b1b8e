// Workgroup blocks start at one byte, so y[2] does not hold x[3].
// expect: 1111 == 1
#version 460
#extension GL_EXT_shared_memory_block : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
shared X { uint x[8]; };
shared Y { uvec2 y[4]; };
void main() {
  x[3] = 1000;
  y[2] = uvec2(n, m);
  a[0] = x[3] + 111;
}
