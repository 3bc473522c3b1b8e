// A branch whose arm has an effect stays.
// expect: OpBranchConditional == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  uint value = m;
  if (n > 3) value += atomicAdd(a[1], 1);
  else value ^= 9;
  a[0] = value;
}
