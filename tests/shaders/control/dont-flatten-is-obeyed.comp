// DontFlatten keeps its branch.
// expect: OpBranchConditional == 1
// expect: OpSelect == 0
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
void main() {
  uint v = a[0];
  [[dont_flatten]] if (v > 9) v += 3;
  b[0] = v;
}
