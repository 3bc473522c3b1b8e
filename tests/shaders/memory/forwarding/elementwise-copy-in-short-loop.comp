// A short loop that copies every element is a copy of the array.
// expect: Function == 0
// expect: load.StorageBuffer == 1
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uint source[6]; uint result; };
void main() {
  uint copy[6];
  [[unroll]] for (int i = 0; i < 6; i++) copy[i] = source[i];
  result = copy[n % 6];
}
