// A uniform array is constant, so it is indexed in place of its copy, past stores and barriers.
// expect: Function == 0
// expect: load.Uniform == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
layout(binding = 1) uniform Table { uvec4 table[8]; };
void main() {
  uvec4 copy[8] = table;
  a[m & 3] = 500;
  barrier();
  a[8] = copy[n & 7].y;
}
