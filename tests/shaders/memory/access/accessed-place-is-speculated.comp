// Every path accesses the word anyway, so the branch becomes a select over its load.
// expect: OpBranchConditional == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; uint table[4]; };
void main() {
  uint value = 7;
  a[3] = m;
  a[m & 7] = 1;
  if (n < 4) value = a[3];
  a[20] = value;
}
