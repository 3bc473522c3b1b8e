// A relaxed atomic on another word publishes nothing.
// expect: loop.store.StorageBuffer == 0
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uint total; uint flag; uint rows[16]; };
void main() {
  uint i = 0;
  do {
    total += atomicAdd(flag, 1);
  } while (++i < (n & 15));
}
