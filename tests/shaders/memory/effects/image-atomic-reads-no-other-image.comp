// An atomic on another Restrict image keeps no write alive.
// expect: OpImageWrite == 1
// expect: OpAtomicIAdd == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 1, r32ui) restrict uniform uimage2D counts;
layout(binding = 2, r32ui) restrict uniform uimage2D other;
void main() {
  imageStore(counts, ivec2(0), uvec4(1));
  imageAtomicAdd(other, ivec2(0), 5u);
  imageStore(counts, ivec2(0), uvec4(2));
}
