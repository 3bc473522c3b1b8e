// Stores of every component cover an earlier store of the vector.
// expect: 1111 == 0
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; uint m; };
layout(binding = 0) buffer A { uvec2 v; };
void main() {
  v = uvec2(1111);
  v.x = n;
  v.y = m;
}
