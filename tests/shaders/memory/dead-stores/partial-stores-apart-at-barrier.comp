// A barrier publishes the first component, so its store does not join the second.
// expect: store.StorageBuffer == 2
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; uint m; };
layout(binding = 0) buffer A { uvec2 v; uint flag; };
void main() {
  v.x = n;
  memoryBarrierBuffer();
  v.y = m;
}
