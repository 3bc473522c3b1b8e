// The source changes after the copy, so the copy is needed.
// expect: load.Function == 1
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; uint m; };
layout(binding = 0) buffer A { uint source[16]; uint result; };
void main() {
  uint copy[16] = source;
  source[m & 15] = 500;
  result = copy[n & 15];
}
