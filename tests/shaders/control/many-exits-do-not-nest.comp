// Past a small depth, the tests of an exit flag follow each other.
// expect: OpLoopMerge == 0
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
void main() {
  uint sum = 0;
  [[unroll]] for (uint i = 0; i < 40; i++) {
    sum = sum * 3 + a[i & 15];
    if ((sum & 31) == i) break;
    b[i & 7] = sum;
  }
  b[15] = sum;
}
