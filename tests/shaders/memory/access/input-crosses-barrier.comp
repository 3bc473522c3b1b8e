// Inputs are constant.
// expect: load.Input == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  uint before = gl_LocalInvocationIndex;
  a[0] = before;
  barrier();
  a[1] = before * 3 + gl_LocalInvocationIndex;
}
