// A store through a Restrict binding changes no other.
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(binding = 1) restrict buffer B { uint b[]; };
void main() {
  uint before = a[0];
  b[0] = 500;
  a[9] = before * 3 + a[0];
}
