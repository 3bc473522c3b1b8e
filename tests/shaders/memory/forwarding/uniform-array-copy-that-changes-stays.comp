// The copy of a uniform array is changed, so it is needed.
// expect: load.Function == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
layout(binding = 1) uniform Table { uvec4 table[8]; };
void main() {
  uvec4 copy[8] = table;
  a[m & 3] = 500;
  barrier();
  copy[m & 7].y = 9;
  a[8] = copy[n & 7].y;
}
