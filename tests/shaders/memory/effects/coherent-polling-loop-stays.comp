// A loop that only waits for a Coherent word keeps polling it.
// no-run
// expect: loop.load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) coherent buffer A { uint a[]; };
void main() {
  while (a[0] == 0) {}
  a[1] = 1;
}
