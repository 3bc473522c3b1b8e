// A counter need not be linear.
// expect: OpLoopMerge == 0
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
void main() {
  uint sum = 0;
  [[unroll]] for (uint s = 8; s > 0; s >>= 1) sum += a[s];
  b[0] = sum;
}
