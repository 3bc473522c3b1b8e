// A known vector supplies a component at an unknown index.
// expect: load.StorageBuffer == 0
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; uint m; };
layout(binding = 0) buffer A { uvec4 v; uvec4 result; };
void main() {
  v = uvec4(n, m, 3, 4);
  result = uvec4(v[n & 3]);
}
