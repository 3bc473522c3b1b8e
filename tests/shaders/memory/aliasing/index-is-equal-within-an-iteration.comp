// Within one iteration, a[i] is one word.
// expect: loop.load.StorageBuffer == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  uint i = 0, sum = 0;
  do {
    a[i] = 7;
    sum += a[i];
  } while (++i < (n & 15));
  a[31] = sum;
}
