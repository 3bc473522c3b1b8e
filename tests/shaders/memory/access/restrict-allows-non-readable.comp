// A Restrict buffer that is only written is NonReadable, whatever else is read.
// flags: --infer-access
// expect: NonReadable >= 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(binding = 1) restrict buffer B { uint b[]; };
void main() {
  b[0] = a[0];
}
