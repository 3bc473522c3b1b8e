// An earlier load stands in for one inside a branch.
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  a[1] = a[0];
  if (n > 3) a[2] = a[0];
}
