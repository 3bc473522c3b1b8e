// The last iteration's store to a[i] says nothing of this iteration's a[i].
// expect: loop.load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  uint i = 0, sum = 0;
  do {
    sum += a[i];
    a[i] = 7;
  } while (++i < (n & 15));
  a[31] = sum;
}
