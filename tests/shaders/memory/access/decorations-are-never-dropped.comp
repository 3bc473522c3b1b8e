// Some devices need these decorations to accept the shader.
// expect: NonWritable >= 1
// expect: NonReadable >= 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[]; };
layout(binding = 1) restrict writeonly buffer B { uint b[]; };
void main() { b[0] = a[0]; }
