// Restrict on every member counts as Restrict on the variable.
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(binding = 1) buffer B { restrict uint first; restrict uint second; };
void main() {
  uint before = a[0];
  second = 500;
  a[9] = before * 3 + a[0];
}
