// A store through a binding that only may overlap covers nothing.
// expect: 1111 == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(binding = 1) buffer B { uint b[]; };
void main() {
  a[0] = 1111;
  b[0] = 2;
}
