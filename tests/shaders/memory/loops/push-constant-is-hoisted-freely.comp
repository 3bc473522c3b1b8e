// A push constant is always in range, so its load leaves even a loop that may not run.
// expect: loop.load.PushConstant == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  uint sum = 1;
  for (uint i = 0; i < (n & 15); i++) sum = sum * 3 + m;
  a[20] = sum;
}
