// Push constants are constant.
// expect: load.PushConstant == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  uint before = n;
  a[0] = before;
  barrier();
  a[1] = before * 3 + n;
}
