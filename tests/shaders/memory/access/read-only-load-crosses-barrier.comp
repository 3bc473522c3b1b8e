// A buffer that nothing writes is constant, so its loads merge across a barrier.
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict buffer A { uint a[]; };
layout(binding = 1) restrict buffer B { uint b[]; };
void main() {
  uint before = a[0];
  barrier();
  b[9] = before * 3 + a[0];
}
