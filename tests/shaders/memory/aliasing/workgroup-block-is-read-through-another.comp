// Nothing loads y by name, but its store is read through x.
// expect: 1111 == 1
#version 460
#extension GL_EXT_shared_memory_block : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
shared X { uint x[8]; };
shared Y { uvec2 y[4]; };
void main() {
  y[1] = uvec2(1111, m);
  barrier();
  a[0] = x[2 + (n & 1)];
}
