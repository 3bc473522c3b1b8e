// A 16-bit store changes half of a[1].
// expect: 1111 == 0
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uint a[32]; };
layout(binding = 0) buffer View { uint16_t halves[8]; };
void main() {
  a[1] = 1000;
  halves[3] = uint16_t(n);
  a[31] = a[1] + 111;
}
