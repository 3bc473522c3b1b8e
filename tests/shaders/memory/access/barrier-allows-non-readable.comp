// A barrier reads nothing of its own.
// flags: --infer-access
// expect: NonReadable >= 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 1) buffer B { uint b[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  b[0] = n;
  memoryBarrierBuffer();
  barrier();
}
