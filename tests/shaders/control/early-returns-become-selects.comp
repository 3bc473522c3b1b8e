// A callee of cheap early returns leaves no control flow.
// expect: OpBranchConditional == 0
// expect: OpLoopMerge == 0
// expect: OpSwitch == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
uint pick(uint v) {
  if (v < 5) return 1;
  if (v < 50) return v + 2;
  return v ^ 3;
}
void main() {
  b[0] = pick(a[0]);
}
