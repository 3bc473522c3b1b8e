#version 450
// A callee's array that is read past many early returns stays one variable.
// expect: OpFunctionCall == 0
layout(binding = 0) buffer A { uint n[32]; uint o[32]; };
uint[4] g(uint i) { uint t[4] = uint[](1, 2, 3, 4); t[i & 3] = i; return t; }
void f() {
  { uint a[4] = g(n[0]); if (o[0] == 0) return; o[0] = a[o[31] & 3]; }
  { uint a[4] = g(n[1]); if (o[1] == 0) return; o[1] = a[o[31] & 3]; }
  { uint a[4] = g(n[2]); if (o[2] == 0) return; o[2] = a[o[31] & 3]; }
  { uint a[4] = g(n[3]); if (o[3] == 0) return; o[3] = a[o[31] & 3]; }
  { uint a[4] = g(n[4]); if (o[4] == 0) return; o[4] = a[o[31] & 3]; }
  { uint a[4] = g(n[5]); if (o[5] == 0) return; o[5] = a[o[31] & 3]; }
  { uint a[4] = g(n[6]); if (o[6] == 0) return; o[6] = a[o[31] & 3]; }
  { uint a[4] = g(n[7]); if (o[7] == 0) return; o[7] = a[o[31] & 3]; }
  { uint a[4] = g(n[8]); if (o[8] == 0) return; o[8] = a[o[31] & 3]; }
  { uint a[4] = g(n[9]); if (o[9] == 0) return; o[9] = a[o[31] & 3]; }
  { uint a[4] = g(n[10]); if (o[10] == 0) return; o[10] = a[o[31] & 3]; }
  { uint a[4] = g(n[11]); if (o[11] == 0) return; o[11] = a[o[31] & 3]; }
  { uint a[4] = g(n[12]); if (o[12] == 0) return; o[12] = a[o[31] & 3]; }
  { uint a[4] = g(n[13]); if (o[13] == 0) return; o[13] = a[o[31] & 3]; }
  { uint a[4] = g(n[14]); if (o[14] == 0) return; o[14] = a[o[31] & 3]; }
  { uint a[4] = g(n[15]); if (o[15] == 0) return; o[15] = a[o[31] & 3]; }
  { uint a[4] = g(n[16]); if (o[16] == 0) return; o[16] = a[o[31] & 3]; }
  { uint a[4] = g(n[17]); if (o[17] == 0) return; o[17] = a[o[31] & 3]; }
  { uint a[4] = g(n[18]); if (o[18] == 0) return; o[18] = a[o[31] & 3]; }
  { uint a[4] = g(n[19]); if (o[19] == 0) return; o[19] = a[o[31] & 3]; }
}
void main() { f(); n[31] = 1; }
