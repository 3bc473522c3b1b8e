// Volatile on a member does not apply to its sibling.
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { volatile uint changing; uint steady; uint result; };
void main() { result = steady * 3 + steady; }
