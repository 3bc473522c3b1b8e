// A load from a copy of an array reads the source, and the copy goes.
// expect: Function == 0
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uint source[16]; uint result; };
void main() {
  uint copy[16] = source;
  result = copy[n & 15];
}
