// A write to one plain workgroup variable leaves another alone.
// expect: load.Workgroup == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
shared uint first[4], second[4];
void main() {
  first[n & 3] = 1000;
  atomicExchange(second[m & 3], 500);
  a[0] = first[n & 3];
}
