// This iteration's a[i + 1] is the next one's a[i], so its store is not dead and the sum sees it.
// expect: loop.store.StorageBuffer >= 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  uint i = 0, sum = 0;
  do {
    sum += a[i];
    a[i + 1] = sum;
  } while (++i < (n & 15));
  a[31] = sum;
}
