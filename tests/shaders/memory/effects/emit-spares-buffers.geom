// An emit neither reads nor writes buffers.
// expect: load.StorageBuffer == 0
// expect: store.StorageBuffer == 1
#version 460
layout(points) in;
layout(points, max_vertices = 1) out;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  a[0] = 1;
  gl_Position = gl_in[0].gl_Position;
  EmitVertex();
  a[0] += 2;
}
