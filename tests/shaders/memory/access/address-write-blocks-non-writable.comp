// A store through an address may hit the buffer, so it is not NonWritable.
// flags: --infer-access
// expect: NonWritable == 0
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(buffer_reference) buffer Word { uint w; };
layout(push_constant) uniform Push { Word p; };
void main() {
  p.w = a[0];
}
