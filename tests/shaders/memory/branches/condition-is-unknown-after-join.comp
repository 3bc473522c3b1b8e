// What an arm knows of the condition ends at the join.
// expect: 1111 == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  bool big = n > 3;
  if (big) a[0] = 1;
  a[1] = big ? 5 : 1111;
}
