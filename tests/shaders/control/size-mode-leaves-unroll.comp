// Optimizing for size does not follow a hint that grows the module.
// flags: -Os
// expect: OpLoopMerge == 1
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
void main() {
  [[unroll]] for (uint i = 0; i < 16; i++) b[i] = a[i] * a[15 - i];
}
