// A load that a store in the loop may hit stays.
// expect: loop.load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; uint m; };
layout(binding = 0) buffer A { uint scale; uint rows[16]; };
void main() {
  uint i = 0;
  do {
    rows[i] = rows[m & 15] * i;
  } while (++i < (n & 15));
}
