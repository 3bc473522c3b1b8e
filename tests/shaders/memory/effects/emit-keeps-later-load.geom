// A load of an output after an emit is neither forwarded nor folded to undef.
// expect: load.Output == 1
#version 460
layout(points) in;
layout(points, max_vertices = 2) out;
layout(location = 0) out float shade;
void main() {
  shade = 1.0;
  EmitVertex();
  shade += 2.0;
  EmitVertex();
}
