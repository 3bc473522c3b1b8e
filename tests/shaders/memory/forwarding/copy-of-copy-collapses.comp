// A copy of a copy reads the first source.
// expect: Function == 0
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uint source[16]; uint result; };
void main() {
  uint middle[16] = source;
  uint copy[16] = middle;
  result = copy[n & 15];
}
