// An accumulator leaves every loop that always updates it.
// expect: loop.store.StorageBuffer == 0
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; uint m; };
layout(binding = 0) buffer A { uint total; uint flag; uint rows[16]; };
void main() {
  uint i = 0;
  do {
    uint j = 0;
    do total = total * 3 + j;
    while (++j < (m & 7));
  } while (++i < (n & 15));
}
