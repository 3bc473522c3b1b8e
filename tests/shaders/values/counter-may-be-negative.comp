// One that starts anywhere does not.
// expect: OpSDiv == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { int a[16]; };
layout(binding = 1) restrict buffer B { int b[16]; };
void main() {
  for (int i = (a[1] & 7) - 7; i < (a[0] & 7); i++) b[i + 7] = i / 4;
}
