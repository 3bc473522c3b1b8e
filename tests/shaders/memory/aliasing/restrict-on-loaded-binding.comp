// No store through another binding changes a Restrict one.
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 1) buffer B { uint b[]; };
layout(binding = 0) restrict buffer A { uint a[]; };
void main() {
  uint before = a[0];
  b[0] = 500;
  a[9] = before * 3 + a[0];
}
