// A barrier ends the fact that one array is a copy of a buffer.
// expect: load.Function == 1
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uint source[16]; uint result; };
void main() {
  uint copy[16] = source;
  memoryBarrierBuffer();
  result = copy[n & 15];
}
