// Without Float16, a converted constant stays a conversion.
// expect: OpFConvert == 1
#version 460
#extension GL_EXT_shader_16bit_storage : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer B { float16_t h; };
void main() {
  float one = 1.0;
  h = float16_t(one);
}
