// A load of a[j] may read a[i].
// expect: 1111 == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  uint i = n & 7;
  a[i] = 1111;
  a[20] = a[m & 7];
  a[i] = 2;
}
