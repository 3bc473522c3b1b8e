// Ending a primitive neither reads nor writes outputs, and stays.
// expect: store.Output == 1
// expect: load.Output == 0
// expect: OpEndPrimitive == 1
#version 460
layout(points) in;
layout(points, max_vertices = 2) out;
layout(location = 0) out float shade;
void main() {
  shade = 1.0;
  EndPrimitive();
  shade += 2.0;
  EmitVertex();
}
