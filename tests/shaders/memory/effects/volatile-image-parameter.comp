#version 450
// A read through a volatile image parameter stays in its polling loop.
// flags: --no-inline
// expect: loop.OpImageRead == 1
// no-run
#extension GL_EXT_shader_image_load_formatted : require
layout(binding = 0) uniform uimage2D flags;
layout(binding = 1) restrict buffer B { uint spins; };
uint wait(volatile uimage2D image) {
  uint n = 0;
  while (imageLoad(image, ivec2(0)).x == 0) ++n;
  return n;
}
void main() { spins = wait(flags); }
