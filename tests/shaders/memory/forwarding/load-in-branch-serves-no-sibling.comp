// A load in one branch is not known in a later one.
// expect: load.StorageBuffer == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  if (m > 3) a[1] = a[0];
  if (n > 3) a[2] = a[0];
}
