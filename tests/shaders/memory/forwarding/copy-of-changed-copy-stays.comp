// The first copy changes before it is copied, so the source is not what the second holds.
// expect: load.Function >= 1
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; uint m; };
layout(binding = 0) buffer A { uint source[16]; uint result; };
void main() {
  uint middle[16] = source;
  middle[m & 15] = 500;
  uint copy[16] = middle;
  result = copy[n & 15];
}
