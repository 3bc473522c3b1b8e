// Only an emit reads a geometry output, so a store after the last one goes.
// expect: 1111 == 0
#version 460
layout(points) in;
layout(points, max_vertices = 1) out;
layout(location = 0) out float value;
void main() {
  value = 1;
  EmitVertex();
  value = 1111;
}
