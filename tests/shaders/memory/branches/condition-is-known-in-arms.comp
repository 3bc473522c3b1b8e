// A branch's condition is true in one arm and false in the other.
// expect: 1111 == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  bool big = n > 3;
  if (big) {
    a[0] = big ? 5 : 1111;
  } else {
    a[1] = big ? 1111 : 6;
  }
}
