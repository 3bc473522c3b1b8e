// A store of the vector covers an earlier store of one component.
// expect: 1111 == 0
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; uint m; };
layout(binding = 0) buffer A { uvec2 v; };
void main() {
  v.y = 1111;
  v = uvec2(n, m);
}
