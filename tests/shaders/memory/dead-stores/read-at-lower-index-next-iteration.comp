// A store to w[i + 1] is read as w[i] in the next iteration, though nothing reads it after the loop.
// expect: loop.store.Function == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  uint w[17];
  w[0] = 5;
  for (uint i = 0, n = a[100] & 15; i < n; i++) {
    a[i] = w[i];
    w[i + 1] = i * 7;
  }
}
