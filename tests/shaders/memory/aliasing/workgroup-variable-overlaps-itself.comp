// A write at an unknown index may hit any element of the same workgroup variable.
// expect: load.Workgroup == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
shared uint first[4], second[4];
void main() {
  first[n & 3] = 1000;
  atomicExchange(first[m & 3], 500);
  a[0] = first[n & 3];
}
