// Adding 2^32 - 1 subtracts one, so the second store hits the first one's word.
// expect: 1111 == 0
// expect: 611 == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  uint i = (n & 7) + 1;
  a[i - 1] = 1000;
  a[i + 0xffffffffu] = 500;
  a[31] = a[i - 1] + 111;
}
