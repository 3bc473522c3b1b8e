// A volatile buffer may be written by someone else.
// flags: --infer-access
// expect: NonWritable == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 1) buffer B { uint b[]; };
layout(binding = 0) restrict volatile buffer A { uint a[]; };
void main() {
  b[0] = a[0];
}
