// Two variables of one binding are one root under the specification's rule too.
// flags: --strict-aliasing
// expect: load.StorageBuffer == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer B { uint b[]; };
void main() {
  uint before = a[0];
  b[n & 3] = before + 1;
  a[9] = before * 3 + a[0];
}
