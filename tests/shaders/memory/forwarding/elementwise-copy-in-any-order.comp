// Copying every element, in any order, is a copy of the array.
// expect: Function == 0
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uint source[6]; uint result; };
void main() {
  uint copy[6];
  copy[5] = source[5]; copy[1] = source[1]; copy[3] = source[3];
  copy[2] = source[2]; copy[4] = source[4]; copy[0] = source[0];
  result = copy[n % 6];
}
