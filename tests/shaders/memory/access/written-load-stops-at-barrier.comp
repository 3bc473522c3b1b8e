// A buffer with a store anywhere is not constant, so a barrier ends what is known of it.
// expect: load.StorageBuffer == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict buffer A { uint a[]; };
layout(binding = 1) restrict buffer B { uint b[]; };
void main() {
  uint before = a[0];
  barrier();
  a[9] = before * 3 + a[0];
}
