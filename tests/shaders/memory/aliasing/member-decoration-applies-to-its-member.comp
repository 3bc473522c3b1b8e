// Volatile on a member applies to loads of it.
// expect: load.StorageBuffer == 2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { volatile uint changing; uint steady; uint result; };
void main() { result = changing * 3 + changing; }
