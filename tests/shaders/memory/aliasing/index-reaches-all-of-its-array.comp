// An unknown index may hit any element of its own array.
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uint left[4]; uint right[4]; uint result; };
void main() {
  right[0] = 1000;
  right[n & 3] = 500;
  result = right[0];
}
