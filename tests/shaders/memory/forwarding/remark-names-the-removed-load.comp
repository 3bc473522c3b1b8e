// A load that goes is reported by its variable's name, with no complaint.
// no-remark: may overlap
// remark: counts
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer Counts { uint total; } counts;
layout(binding = 1) restrict buffer Particles { uint mass; } particles;
void main() {
  counts.total = n;
  particles.mass = 5;
  counts.total += 1;
}
