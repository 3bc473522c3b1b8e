// A callee that only ends a primitive does not read outputs.
// flags: --no-inline
// expect: store.Output == 1
#version 460
layout(points) in;
layout(points, max_vertices = 2) out;
layout(location = 0) out float shade;
void callee() { EndPrimitive(); }
void main() {
  shade = 1.0;
  callee();
  shade = 2.0;
  EmitVertex();
}
