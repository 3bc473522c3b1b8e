// The first branch may change what the second tests.
// expect: OpBranchConditional == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  if (a[2] > 3) a[n & 3] = 1;
  if (a[2] > 3) a[5] = 2;
}
