// A shifted index into a local array is in range, so the branch becomes a select.
// expect: OpBranchConditional == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; uint table[4]; };
void main() {
  uint value = 7;
  uint local[4] = uint[](m, 9, 2, 5);
  local[m & 3] = 1;
  if (n < 4) value = local[m >> 30];
  a[20] = value;
}
