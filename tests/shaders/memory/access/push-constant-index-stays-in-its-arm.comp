// An index into push constants must be uniform, which it may be only within its arm.
// expect: OpBranchConditional == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; uint table[4]; };
void main() {
  uint value = 7;
  if (n < 4) value = table[m & 3];
  a[20] = value;
}
