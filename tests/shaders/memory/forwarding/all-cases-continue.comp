#version 450
// What the cases of a switch write is seen by the loop's step when each of them continues.
// expect: loop.load.StorageBuffer == 1
layout(binding = 0) buffer A { uint n, x, sum; uint a[]; };
void main() {
  uint total = 0, count = n & 7;
  for (uint i = 0; i < count; total += a[i], ++i) {
    a[i] = 1;
    switch (i) {
      case 0: a[i] = 2; continue;
      default: a[i] = 3; continue;
    }
  }
  sum = total;
}
