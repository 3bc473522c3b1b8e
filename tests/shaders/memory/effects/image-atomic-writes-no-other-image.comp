// An atomic on another Restrict image leaves what is known.
// expect: OpImageRead == 1
// expect: OpAtomicIAdd == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(binding = 1, r32ui) restrict uniform uimage2D counts;
layout(binding = 2, r32ui) restrict uniform uimage2D other;
void main() {
  uint before = imageLoad(counts, ivec2(0)).x;
  imageAtomicAdd(other, ivec2(0), 5u);
  a[0] = before * 3 + imageLoad(counts, ivec2(0)).x;
}
