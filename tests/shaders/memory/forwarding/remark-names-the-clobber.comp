// A load that has to stay is explained: what may overlap it, and what the author could change.
// remark: may overlap
// remark: counts
// remark: particles
// remark: restrict
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer Counts { uint total; } counts;
layout(binding = 1) buffer Particles { uint mass; } particles;
void main() {
  counts.total = n;
  particles.mass = 5;
  counts.total += 1;
}
