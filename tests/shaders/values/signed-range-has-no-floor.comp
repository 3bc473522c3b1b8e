// A signed value below ten may be large as an unsigned one.
// expect: OpAtomicIAdd == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
void main() {
  int v = int(a[0]) - 100;
  if (v < 10) {
    b[0] = 1;
    if (uint(v) > 20) atomicAdd(b[15], 1);
  }
}
