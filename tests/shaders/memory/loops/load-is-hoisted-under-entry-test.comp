// A buffer load leaves a loop that may not run only under a copy of the loop's test.
// expect: loop.load.StorageBuffer == 0
// expect: OpBranchConditional >= 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  uint sum = 1;
  for (uint i = 0; i < (n & 15); i++) sum = sum * 3 + a[m & 15];
  a[20] = sum;
}
