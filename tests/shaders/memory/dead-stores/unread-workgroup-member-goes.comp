// Stores to a workgroup member that nothing reads go.
// expect: 1111 == 0
#version 460
layout(local_size_x = 32) in;
layout(binding = 0) buffer A { uint a[]; };
struct Cell { uint kept; uint spare; };
shared Cell cells[32];
void main() {
  uint id = gl_LocalInvocationIndex;
  cells[id].kept = a[id];
  cells[id].spare = 1111;
  barrier();
  a[id] = cells[31 - id].kept;
}
