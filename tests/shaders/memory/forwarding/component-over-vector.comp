// A stored component updates what is known of the vector.
// expect: load.StorageBuffer == 0
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; uint m; };
layout(binding = 0) buffer A { uvec4 v; uvec4 result; };
void main() {
  v = uvec4(n, m, 3, 4);
  v.z = n + m;
  result = uvec4(v);
}
