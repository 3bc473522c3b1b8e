// A barrier writes nothing of its own.
// flags: --infer-access
// expect: NonWritable >= 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 1) buffer B { uint b[]; };
layout(binding = 0) restrict buffer A { uint a[]; };
void main() {
  memoryBarrierBuffer();
  barrier();
  b[0] = a[0];
}
