// Past the budget the hint is left to the driver.
// expect: OpLoopMerge == 1
// expect: Unroll == 1
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
void main() {
  uint sum = 0;
  [[unroll]] for (uint i = 0; i < 5000; i++) sum = sum * 3 + a[i & 15];
  b[0] = sum;
}
