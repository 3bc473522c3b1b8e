// Applications see these decorations, so they are written only on request.
// expect: NonWritable == 0
// expect: NonReadable == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict buffer A { uint a[]; };
layout(binding = 1) restrict buffer B { uint b[]; };
void main() { b[0] = a[0]; }
