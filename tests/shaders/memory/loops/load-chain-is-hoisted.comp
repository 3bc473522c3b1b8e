// A load whose index is an invariant load leaves the loop with it.
// expect: loop.load.StorageBuffer == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  uint i = 0, sum = 0;
  do {
    sum = sum * 3 + a[a[2] & 15];
  } while (++i < (n & 15));
  a[20] = sum;
}
