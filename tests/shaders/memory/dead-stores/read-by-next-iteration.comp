// A store at the end of a loop is read by the next iteration.
// expect: 1111 == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  uint i = 0, sum = 0;
  do {
    sum += a[(m + i) & 3];
    a[0] = 1111;
  } while (++i < (n & 7));
  a[0] = sum;
}
