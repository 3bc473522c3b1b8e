// Workgroup memory is no part of the device pool.
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
shared uint counter;
void main() {
  uint before = a[0];
  atomicExchange(counter, 500);
  a[9] = before * 3 + a[0];
}
