// Each invocation owns one component, so the output is never kept in a local and written back whole.
// expect: store.Output == 2
// expect: load.Output == 0
#version 460
layout(vertices = 2) out;
layout(location = 0) patch out vec2 pair;
void main() {
  if (gl_InvocationID == 0) pair.x = 1.0;
  else pair.y = 2.0;
}
