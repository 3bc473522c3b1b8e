// A store is alive when only one arm overwrites it.
// expect: 1111 == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  a[0] = 1111;
  if (n > 3) {
    a[0] = 2;
    a[1] = 4;
  } else {
    a[2] = 3;
  }
}
