// Four stored components supply a load of the vector.
// expect: load.StorageBuffer == 0
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; uint m; };
layout(binding = 0) buffer A { uvec4 v; uvec4 result; };
void main() {
  v.x = n;
  v.y = m;
  v.z = 3;
  v.w = 4;
  result = uvec4(v);
}
