// An atomic on another binding may write the buffer, so it is not NonWritable.
// flags: --infer-access
// expect: NonWritable == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(binding = 1) buffer B { uint b[]; };
void main() {
  atomicAdd(b[0], a[0]);
}
