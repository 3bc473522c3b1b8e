// A descriptor may be unbound or short, so the branch does not become a select over a uniform load.
// expect: OpBranchConditional == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; uint table[4]; };
layout(binding = 1) uniform Settings { uint level; };
void main() {
  uint value = 7;
  if (n < 4) value = level;
  a[20] = value;
}
