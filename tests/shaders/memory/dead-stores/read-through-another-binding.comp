// A load through another binding may read the word.
// alias
// expect: 1111 == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(binding = 1) buffer B { uint b[]; };
void main() {
  a[0] = 1111;
  a[5] = b[0];
  a[0] = 2;
}
