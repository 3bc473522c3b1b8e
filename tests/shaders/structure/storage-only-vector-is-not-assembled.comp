// With only the storage capability, 16-bit components may not be gathered into a vector or taken from one.
// expect: Int16 == 0
#version 460
#extension GL_EXT_shader_16bit_storage : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { u16vec2 pair; u16vec2 other; uint result; };
void main() {
  pair.x = other.y;
  pair.y = other.x;
  result = uvec2(pair).x + 3 * uint(pair.y);
}
