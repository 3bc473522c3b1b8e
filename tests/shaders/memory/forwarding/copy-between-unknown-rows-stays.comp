// A copy between two rows that may differ stays.
// expect: OpAccessChain >= 3
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; uint m; };
layout(binding = 0) buffer A { uint rows[2][8]; uint result; };
void main() {
  rows[n & 1] = rows[m & 1];
  result = 1;
}
