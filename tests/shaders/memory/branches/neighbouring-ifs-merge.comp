// Two branches in a row on one condition become one.
// expect: OpBranchConditional == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  if (n > 3) a[0] = 1;
  if (n > 3) a[1] = 2;
}
