// A store through another variable of the same binding hits the buffer, despite Restrict.
// flags: --infer-access
// expect: NonWritable == 0
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) restrict buffer A { uint a[]; };
layout(binding = 0) restrict buffer B { uint b[]; };
void main() {
  b[n & 3] = a[0] + 1;
}
