// A copy stands for its source across blocks.
// expect: Function == 0
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; uint m; };
layout(binding = 0) buffer A { uint source[16]; uint result; };
void main() {
  uint copy[16] = source;
  if (m > 3) result = 1;
  if (m > 9) return;
  result = copy[n & 15];
}
