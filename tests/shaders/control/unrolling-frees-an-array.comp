// A loop is unrolled where that lets its array become values.
// expect: OpLoopMerge == 0
// expect: store.Function == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
void main() {
  uint w[4] = uint[](a[0], a[1], a[2], a[3]), sum = 0;
  for (int i = 0; i < 4; i++) sum = sum * 5 + w[i];
  b[0] = sum;
}
