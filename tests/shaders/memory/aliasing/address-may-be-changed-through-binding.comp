// A store through a binding may change what an address points at.
// expect: load.PhysicalStorageBuffer == 1
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(buffer_reference, buffer_reference_align = 4) buffer Words { uint w[8]; };
layout(push_constant) uniform Push { Words first; Words second; };
void main() {
  Words p = first;
  Words q = second;
  p.w[0] = 1000;
  a[1] = 500;
  p.w[7] = p.w[0];
}
