// Uniform blocks are constant.
// expect: load.Uniform == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(binding = 1) uniform Settings { uint level; };
void main() {
  uint before = level;
  a[0] = before;
  barrier();
  a[1] = before * 3 + level;
}
