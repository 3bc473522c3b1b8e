// A device address may point into a bound buffer.
// expect: load.StorageBuffer == 2
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(buffer_reference, buffer_reference_align = 4) buffer Words { uint w[8]; };
layout(push_constant) uniform Push { Words p; };
void main() {
  uint before = a[0];
  p.w[3] = 500;
  a[9] = before * 3 + a[0];
}
