// Stores of both components combine past an access to another word.
// expect: store.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; uint m; };
layout(binding = 0) buffer A { uvec2 v; uint flag; };
void main() {
  v.x = n;
  atomicAdd(flag, 1);
  v.y = m;
}
