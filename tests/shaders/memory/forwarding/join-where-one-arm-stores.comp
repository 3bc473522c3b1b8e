// One arm leaves the word unknown, so the load stays.
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  if (m > 3) {
    a[0] = n;
    a[1] = 1;
  } else {
    a[2] = m;
  }
  a[20] = a[0];
}
