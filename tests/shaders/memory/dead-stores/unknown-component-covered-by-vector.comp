// A store of the vector covers an earlier store at an unknown index.
// expect: 1111 == 0
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; uint m; };
layout(binding = 0) buffer A { uvec2 v; };
void main() {
  v[n & 1] = 1111;
  v = uvec2(n, m);
}
