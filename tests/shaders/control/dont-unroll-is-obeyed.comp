// DontUnroll keeps even a short loop.
// expect: OpLoopMerge == 1
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
void main() {
  [[dont_unroll]] for (uint i = 0; i < 2; i++) b[i] = i;
}
