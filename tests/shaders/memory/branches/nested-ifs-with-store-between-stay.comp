// The outer branch has work of its own, so both stay.
// expect: OpBranchConditional == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  bool first = n > 3, second = m > 3;
  if (first) {
    a[1] = 2;
    if (second) a[0] = 1;
  }
}
