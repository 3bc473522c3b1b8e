// Two branches on different conditions stay apart.
// expect: OpBranchConditional == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  if (n > 3) a[0] = 1;
  if (m > 3) a[1] = 2;
}
