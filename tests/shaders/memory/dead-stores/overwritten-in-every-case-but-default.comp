// A store is alive when a switch has no default to overwrite it.
// expect: 1111 == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  a[0] = 1111;
  switch (n & 3) {
    case 0: a[0] = 2; break;
    case 1: a[1] = 3;
    case 2: a[0] = 4;
  }
}
