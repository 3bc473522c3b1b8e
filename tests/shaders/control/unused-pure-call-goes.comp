// So does a call.
// flags: --no-inline
// expect: OpFunctionCall == 0
// expect: OpFunction == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
uint twice(uint v) { return v + a[1]; }
void main() {
  twice(a[0]);
  b[0] = 1;
}
