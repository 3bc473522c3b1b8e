// A store through another binding may change the word in any iteration.
// alias
// expect: loop.load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(binding = 1) buffer B { uint b[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  uint i = 0, sum = 0;
  do {
    sum += a[2];
    b[i] = sum;
  } while (++i < (n & 15));
  a[20] = sum;
}
