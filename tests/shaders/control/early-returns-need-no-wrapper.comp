// Early returns become plain ifs, and no one-trip loop or switch.
// expect: OpLoopMerge == 0
// expect: OpSwitch == 0
// expect: OpFunctionCall == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
uint work(uint v) {
  if (v > 9) {
    b[1] = v;
    if (a[1] > 99) return 7;
    b[2] = v;
  }
  b[3] = v;
  return v;
}
void main() {
  b[0] = work(a[0]);
}
