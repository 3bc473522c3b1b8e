// A loop that may not run writes its accumulator back only if it ran.
// expect: loop.store.StorageBuffer == 0
// expect: OpBranchConditional >= 2
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) buffer A { uint total; uint rows[16]; };
void main() {
  for (uint i = 0; i < (n & 15); i++) total += rows[i];
}
