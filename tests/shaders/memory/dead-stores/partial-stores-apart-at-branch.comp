// The shader may return between the components, so their stores stay apart.
// expect: store.StorageBuffer == 2
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; uint m; };
layout(binding = 0) buffer A { uvec2 v; uint flag; };
void main() {
  v.x = n;
  if (m > 3) return;
  v.y = m;
}
