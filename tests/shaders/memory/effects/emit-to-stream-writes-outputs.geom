// A stream emit leaves outputs undefined.
// expect: store.Output == 2
#version 460
layout(points) in;
layout(points, max_vertices = 2) out;
layout(location = 0) out float shade;
void main() {
  shade = 1.0;
  EmitStreamVertex(0);
  shade = 1.0;
  EmitVertex();
}
