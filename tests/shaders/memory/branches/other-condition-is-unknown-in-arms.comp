// A branch says nothing of another condition.
// expect: 1111 == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  bool big = n > 3;
  if (big) {
    a[0] = m > 3 ? 5 : 1111;
  } else {
    a[1] = big ? 1111 : 6;
  }
}
