// The load and store that move out of a loop carry Aligned, which validity demands.
// expect: Aligned >= 1
// expect: loop.store.PhysicalStorageBuffer == 0
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
layout(buffer_reference, buffer_reference_align = 4) buffer Words { uint w[8]; };
layout(push_constant) uniform Push { Words p; uint n; };
void main() {
  uint i = 0;
  do p.w[1] = p.w[1] * 3 + i;
  while (++i < (n & 15));
}
