// An acquire in the loop may bring a new value in any iteration.
// expect: loop.load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  uint i = 0, sum = 0;
  do {
    sum = sum * 3 + a[2];
    memoryBarrierBuffer();
  } while (++i < (n & 15));
  a[20] = sum;
}
