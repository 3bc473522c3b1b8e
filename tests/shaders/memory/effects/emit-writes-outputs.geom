// An emit leaves outputs undefined, so storing the same value again is needed.
// expect: store.Output == 2
#version 460
layout(points) in;
layout(points, max_vertices = 2) out;
layout(location = 0) out float shade;
void main() {
  shade = 1.0;
  EmitVertex();
  shade = 1.0;
  EmitVertex();
}
