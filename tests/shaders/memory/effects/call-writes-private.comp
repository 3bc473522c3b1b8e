// The callee writes the Private variable, so 1000 does not reach the sum.
// flags: --no-inline
// expect: OpFunctionCall == 1
// expect: OpIAdd == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
uint first = 5, second = 6;
void callee() { first = a[0]; }
void main() {
  first = 1000;
  callee();
  a[1] = first + 111;
  a[2] = second;
}
