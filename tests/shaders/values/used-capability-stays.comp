// It stays while one is left.
// expect: Int64 == 1
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
void main() {
  b[0] = uint(uint64_t(a[0]) * a[1] >> 32);
}
