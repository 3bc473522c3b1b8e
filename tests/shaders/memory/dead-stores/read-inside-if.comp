// A branch may read the word before it is overwritten.
// expect: 1111 == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  a[0] = 1111;
  if (n > 3) a[5] = a[m & 3];
  a[0] = 2;
}
