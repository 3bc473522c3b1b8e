// A break after the update still leaves the last value in memory.
// expect: loop.store.StorageBuffer == 0
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; uint m; };
layout(binding = 0) buffer A { uint total; uint flag; uint rows[16]; };
void main() {
  uint i = 0;
  do {
    total += rows[i];
    if (total > m) break;
  } while (++i < (n & 15));
}
