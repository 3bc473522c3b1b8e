// A capability goes with the last type that needs it.
// expect: Float64 == 0
// expect: Int64 == 0
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
void main() {
  double unused = double(a[0]) * 2.0;
  uint64_t wide = 5ul;
  b[0] = uint(wide);
}
