// A conditional store to a buffer never becomes a store of a select, though the old value is known.
// expect: OpBranchConditional == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  uint old = a[0];
  if (old > n) a[0] = n;
}
