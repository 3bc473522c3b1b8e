// RestrictPointer does not separate two addresses.
// expect: load.PhysicalStorageBuffer == 1
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
layout(buffer_reference, buffer_reference_align = 4) buffer Words { uint w[8]; };
layout(push_constant) uniform Push { Words first; Words second; };
void main() {
  restrict Words p = first;
  restrict Words q = second;
  p.w[0] = 1000;
  q.w[1] = 500;
  p.w[7] = p.w[0];
}
