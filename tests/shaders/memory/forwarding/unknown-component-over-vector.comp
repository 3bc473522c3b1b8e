// A store at an unknown index may change any component, so 1000 does not reach the sum.
// expect: load.StorageBuffer == 1
// expect: 1111 == 0
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; uint m; };
layout(binding = 0) buffer A { uvec4 v; uvec4 result; };
void main() {
  v.y = 1000;
  v[n & 3] = m;
  result = uvec4(v.y + 111);
}
