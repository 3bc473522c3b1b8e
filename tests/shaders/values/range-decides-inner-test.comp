// A branch bounds a value inside its arm.
// expect: OpAtomicIAdd == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
void main() {
  uint v = a[0];
  if (v < 10) {
    b[v] = 1;
    if (v > 20) atomicAdd(b[15], 1);
  }
}
