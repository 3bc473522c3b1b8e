// After a barrier another invocation may own the word, so the earlier access excuses nothing.
// expect: OpBranchConditional == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; uint table[4]; };
void main() {
  uint value = 7;
  a[3] = m;
  barrier();
  if (n < 4) value = a[3];
  a[20] = value;
}
