// Elements at two unknown indices may overlap at any offset.
// expect: load.StorageBuffer == 2
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; uint m; };
layout(binding = 0) restrict buffer Pool { uint w[8]; } pool[2];
void main() {
  uint before = pool[n & 1].w[0];
  pool[m & 1].w[1] = 500;
  pool[n & 1].w[7] = before * 3 + pool[n & 1].w[0];
}
