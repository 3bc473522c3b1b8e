// Another invocation may own v.z, so three component stores do not become one.
// expect: store.StorageBuffer == 3
// expect: load.StorageBuffer == 0
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uvec4 v; };
void main() {
  v.x = n;
  v.y = 2;
  v.w = 4;
}
