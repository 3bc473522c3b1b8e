// A branch that holds only another branch becomes one, on both conditions.
// expect: OpBranchConditional == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  bool first = n > 3, second = m > 3;
  if (first) {
    if (second) a[0] = 1;
  }
}
