// Moving an access to the trip before could break the promise of the hint.
// expect: loop.OpAtomicIAdd == 1
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  bool first = true;
  uint i = 0;
  [[dependency_length(2)]] do {
    if (first) atomicAdd(a[20], 5);
    a[i] = i;
    first = false;
  } while (++i < (n & 15));
}
