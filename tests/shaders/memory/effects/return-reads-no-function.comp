// A function's own variables die when it returns.
// flags: --no-inline
// expect: 1111 == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void callee() {
  uint own[4] = uint[](1, 2, 3, 4);
  own[n & 3] = 5;
  a[0] = own[m & 3];
  own[n & 3] = 1111;
}
void main() {
  callee();
}
