// The loop may never store, so no store is added after it.
// expect: loop.store.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; uint m; };
layout(binding = 0) buffer A { uint total; uint flag; uint rows[16]; };
void main() {
  uint i = 0;
  do {
    if (rows[i] > m) total += i;
  } while (++i < (n & 15));
}
