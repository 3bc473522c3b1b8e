// Two bindings may be one buffer.
// alias
// expect: load.StorageBuffer == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(binding = 1) buffer B { uint b[]; };
void main() {
  uint before = a[0];
  b[0] = before + 1;
  a[9] = before * 3 + a[0];
}
