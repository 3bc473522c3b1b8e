// A coherent buffer may be read by someone else.
// flags: --infer-access
// expect: NonReadable == 0
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 1) coherent buffer B { uint b[]; };
void main() {
  b[0] = n;
}
