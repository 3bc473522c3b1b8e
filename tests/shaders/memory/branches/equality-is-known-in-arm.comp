// Inside the branch, the value is the constant it was compared with.
// expect: OpIMul == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  if (n == 11) a[0] = n * 101;
}
