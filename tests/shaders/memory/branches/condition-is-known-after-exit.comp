// One arm returns, so the condition is false after the branch.
// expect: 1111 == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  bool big = n > 3;
  if (big) {
    a[0] = 1;
    return;
  }
  a[1] = big ? 1111 : 5;
}
