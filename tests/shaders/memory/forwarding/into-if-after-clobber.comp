// A store in the branch may hit the word first.
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  a[0] = n;
  uint sum = 1;
  if (m > 3) {
    a[m & 3] = 5;
    sum = a[0];
  }
  a[20] = sum;
}
