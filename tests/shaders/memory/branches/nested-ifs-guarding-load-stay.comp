// The outer branch guards the load that the inner one tests.
// expect: OpBranchConditional == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  if (n < 8) {
    if (a[n] > 3) a[9] = 1;
  }
}
