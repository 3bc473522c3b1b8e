// Nothing in the module is volatile.
// no-run
// expect: OpLoad == 0
#version 460
#extension GL_EXT_descriptor_heap : require
layout(local_size_x = 1) in;
layout(descriptor_heap) buffer B { uint flag, x; } b[];
void main() {
  uint unused = b[0].x;
  b[1].x = 1u;
}
