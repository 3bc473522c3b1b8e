// A counter that rises from zero divides by shifting.
// expect: OpSDiv == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { int a[16]; };
layout(binding = 1) restrict buffer B { int b[16]; };
void main() {
  for (int i = 0; i < (a[0] & 15); i++) b[i] = i / 4;
}
