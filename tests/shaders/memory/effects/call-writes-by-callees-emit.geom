// An emit in the callee leaves the caller's outputs undefined.
// flags: --no-inline
// expect: store.Output == 2
#version 460
layout(points) in;
layout(points, max_vertices = 2) out;
layout(location = 0) out float shade;
void callee() { EmitVertex(); }
void main() {
  shade = 1.0;
  callee();
  shade = 1.0;
  EmitVertex();
}
