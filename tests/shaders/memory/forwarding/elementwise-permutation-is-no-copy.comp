// Two elements change places, so the array is no copy.
// expect: load.Function == 1
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uint source[6]; uint result; };
void main() {
  uint copy[6];
  copy[0] = source[0]; copy[1] = source[2]; copy[2] = source[1];
  copy[3] = source[3]; copy[4] = source[4]; copy[5] = source[5];
  result = copy[n % 6];
}
