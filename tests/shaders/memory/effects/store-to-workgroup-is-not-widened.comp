// A neighbour owns v.y, so the stores around it stay narrow.
// expect: store.Workgroup == 3
// expect: load.Workgroup == 1
#version 460
layout(local_size_x = 32) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
shared uvec3 v;
void main() {
  uint id = gl_LocalInvocationIndex;
  if (id == 0) {
    v.x = n;
    v.z = 3;
  }
  if (id == 1) v.y = 2;
  barrier();
  uvec3 whole = v;
  a[id] = whole.x + whole.y * whole.z;
}
