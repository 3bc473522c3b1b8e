// A compare-exchange sees the store before it, and changes what a load then sees.
// expect: 1111 == 1
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[16]; };
void main() {
  a[0] = 1111;
  atomicCompSwap(a[0], 3, 4);
  a[0] = 2;
  atomicCompSwap(a[0], 2, 5);
  a[1] = a[0];
}
