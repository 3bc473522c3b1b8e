// The copy of a constant array is changed, so it is needed.
// expect: load.Function == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
const uvec4 table[8] = uvec4[](uvec4(9), uvec4(2), uvec4(7), uvec4(4), uvec4(5), uvec4(3), uvec4(8), uvec4(1));
void main() {
  uvec4 copy[8] = table;
  a[m & 3] = 500;
  barrier();
  copy[m & 7].y = 9;
  a[8] = copy[n & 7].y;
}
