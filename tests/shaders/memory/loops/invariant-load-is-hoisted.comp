// A load that nothing in the loop can change leaves it.
// expect: loop.load.StorageBuffer == 0
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uint scale; uint rows[16]; };
void main() {
  uint i = 0;
  do {
    rows[i] = scale * i;
  } while (++i < (n & 15));
}
