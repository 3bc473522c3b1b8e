// A test for inequality gives no value to its first arm.
// expect: OpIMul == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  if (n != 11) a[0] = n * 101;
}
