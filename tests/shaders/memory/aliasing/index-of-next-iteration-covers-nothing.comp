// The next iteration's store to a[i] does not cover this iteration's.
// expect: 1111 == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  uint i = 0, sum = 0;
  do {
    a[i] = 7;
    sum += a[m & 15];
    a[i] = 1111;
  } while (++i < (n & 15));
  a[31] = sum;
}
