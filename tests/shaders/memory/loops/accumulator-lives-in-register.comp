// A word that every iteration updates is loaded before the loop and stored after it.
// expect: loop.store.StorageBuffer == 0
// expect: loop.load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uint total; uint flag; uint rows[16]; };
void main() {
  uint i = 0;
  do {
    total += rows[i];
  } while (++i < (n & 15));
}
