// A Uniform variable with Block is constant, so no store changes it.
// env: vulkan1.0
// expect: load.Uniform == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 1) buffer B { uint b[]; };
layout(binding = 0) uniform Settings { uint level; };
void main() {
  uint before = level;
  b[0] = before + 1;
  b[9] = before * 3 + level;
}
