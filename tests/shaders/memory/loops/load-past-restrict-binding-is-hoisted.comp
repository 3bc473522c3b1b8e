// A store through a Restrict binding cannot change the word.
// expect: loop.load.StorageBuffer == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
layout(binding = 1) restrict buffer B { uint b[]; };
void main() {
  uint i = 0, sum = 0;
  do {
    sum += a[2];
    b[i] = sum;
  } while (++i < (n & 15));
  a[20] = sum;
}
