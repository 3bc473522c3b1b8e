// A counter that its own test advances ends one past the limit.
// expect: OpLoopMerge == 0
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
void main() {
  uint i = 0;
  [[unroll]] while (i++ < 3) b[i] = a[i];
  b[15] = i;
}
