// A store in the loop may hit the word, so it stays in memory.
// expect: loop.store.StorageBuffer == 2
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uint total; uint flag; uint rows[16]; };
void main() {
  uint i = 0;
  do {
    rows[3] += 5;
    rows[i] = i;
  } while (++i < (n & 15));
}
