// A store that may hit a[0] ends what is known of it.
// expect: load.StorageBuffer == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  uint before = a[0];
  a[n & 3] = 500;
  a[9] = before * 3 + a[0];
}
