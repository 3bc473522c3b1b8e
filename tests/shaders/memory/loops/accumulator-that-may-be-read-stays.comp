// A load in the loop may read the word, so its store stays.
// expect: loop.store.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uint total; uint flag; uint rows[16]; };
void main() {
  uint i = 0;
  do {
    rows[3] += rows[i];
  } while (++i < (n & 15));
}
