// The callee reads the Private variable, so the store of 1111 stays.
// flags: --no-inline
// expect: OpFunctionCall == 1
// expect: 1111 == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
uint first = 5, second = 6;
void callee() { a[0] = first; }
void main() {
  first = 1111;
  callee();
  first = 2;
  a[1] = first;
}
