// The copy changes, so it no longer stands for the source.
// expect: load.Function == 1
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; uint m; };
layout(binding = 0) buffer A { uint source[16]; uint result; };
void main() {
  uint copy[16] = source;
  copy[m & 15] = 500;
  result = copy[n & 15];
}
