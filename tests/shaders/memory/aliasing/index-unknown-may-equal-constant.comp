// a[i + 1] may be a[4].
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  uint i = (n & 7) + 1;
  a[4] = 1000;
  a[i + 1] = 500;
  a[31] = a[4] + 111;
}
