// A loop that polls a word may have seen it change, so a plain view of it loads again.
// expect: load.StorageBuffer == 3
// no-run
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[16]; };
layout(binding = 0) coherent buffer P { uint polled[16]; };
void main() {
  uint before = a[0];
  while (polled[0] == 0) {}
  a[1] = before + a[0];
}
