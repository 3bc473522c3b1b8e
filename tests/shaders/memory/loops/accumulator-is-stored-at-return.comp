// A return from inside the loop still leaves the last value in memory.
// expect: store.StorageBuffer >= 1
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uint total; uint rows[16]; };
void main() {
  for (uint i = 0; i < (n & 15); i++) {
    total += rows[i];
    if (rows[i] % 4 == 0) return;
  }
  total *= 3;
}
