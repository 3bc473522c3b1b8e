// A loop with no effect and no used result goes.
// expect: OpLoopMerge == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
void main() {
  uint sum = 0;
  for (uint i = 0; i < (a[0] & 15); i++) sum += a[i];
  b[0] = 1;
}
