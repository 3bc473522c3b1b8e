// A load through another binding may hit the buffer, so it is not NonReadable.
// flags: --infer-access
// expect: NonReadable == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(binding = 1) buffer B { uint b[]; };
void main() {
  b[0] = a[0];
}
