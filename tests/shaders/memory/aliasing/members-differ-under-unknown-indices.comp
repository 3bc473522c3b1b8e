// Different members are disjoint whichever elements hold them.
// expect: load.StorageBuffer == 0
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; uint m; };
struct Particle { uint mass; uint charge; };
layout(binding = 0) buffer A { uint result; Particle particles[4]; };
void main() {
  particles[n & 3].mass = 1000;
  particles[m & 3].charge = 500;
  result = particles[n & 3].mass;
}
