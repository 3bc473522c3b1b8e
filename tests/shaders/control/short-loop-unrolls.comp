// Without the hint it is smaller unrolled.
// expect: OpLoopMerge == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
void main() {
  for (uint i = 0; i < 2; i++) b[i] = i;
}
