// Ending a stream's primitive neither reads nor writes outputs, and stays.
// expect: store.Output == 1
// expect: load.Output == 0
// expect: OpEndStreamPrimitive == 1
#version 460
layout(points) in;
layout(points, max_vertices = 2) out;
layout(location = 0) out float shade;
void main() {
  shade = 1.0;
  EndStreamPrimitive(0);
  shade += 2.0;
  EmitVertex();
}
