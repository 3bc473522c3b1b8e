// A branch taken in every other iteration stays in the loop.
// expect: loop.OpAtomicIAdd == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  bool first = true;
  uint i = 0;
  do {
    if (first) atomicAdd(a[20], 5);
    a[i] = i;
    first = !first;
  } while (++i < (n & 15));
}
