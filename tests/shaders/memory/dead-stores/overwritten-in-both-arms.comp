// A store is dead when both arms overwrite it.
// expect: 1111 == 0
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
    a[0] = 3;
  }
}
