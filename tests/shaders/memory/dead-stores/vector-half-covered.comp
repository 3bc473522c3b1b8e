// A store of one component does not cover the vector.
// expect: 1111 == 1
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uvec2 v; };
void main() {
  v = uvec2(1111);
  v.x = n;
}
