// Two bindings may start anywhere in one buffer, so different offsets prove nothing.
// expect: load.StorageBuffer == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(binding = 1) buffer B { uint b[]; };
void main() {
  uint before = a[0];
  b[5] = 500;
  a[9] = before * 3 + a[0];
}
