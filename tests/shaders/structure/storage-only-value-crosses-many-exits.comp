#version 450
// A storage-only value that is reused past many early returns passes through no phi.
// expect: OpFunctionCall == 0
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) restrict readonly buffer A { float16_t h[32]; uint n[32]; };
layout(binding = 1) restrict buffer B { float16_t o[64]; uint done; };
void f() {
  o[0] = h[0]; if (n[0] == 0) return; o[1] = h[0];
  o[2] = h[1]; if (n[1] == 0) return; o[3] = h[1];
  o[4] = h[2]; if (n[2] == 0) return; o[5] = h[2];
  o[6] = h[3]; if (n[3] == 0) return; o[7] = h[3];
  o[8] = h[4]; if (n[4] == 0) return; o[9] = h[4];
  o[10] = h[5]; if (n[5] == 0) return; o[11] = h[5];
  o[12] = h[6]; if (n[6] == 0) return; o[13] = h[6];
  o[14] = h[7]; if (n[7] == 0) return; o[15] = h[7];
  o[16] = h[8]; if (n[8] == 0) return; o[17] = h[8];
  o[18] = h[9]; if (n[9] == 0) return; o[19] = h[9];
  o[20] = h[10]; if (n[10] == 0) return; o[21] = h[10];
  o[22] = h[11]; if (n[11] == 0) return; o[23] = h[11];
  o[24] = h[12]; if (n[12] == 0) return; o[25] = h[12];
  o[26] = h[13]; if (n[13] == 0) return; o[27] = h[13];
  o[28] = h[14]; if (n[14] == 0) return; o[29] = h[14];
  o[30] = h[15]; if (n[15] == 0) return; o[31] = h[15];
  o[32] = h[16]; if (n[16] == 0) return; o[33] = h[16];
  o[34] = h[17]; if (n[17] == 0) return; o[35] = h[17];
  o[36] = h[18]; if (n[18] == 0) return; o[37] = h[18];
  o[38] = h[19]; if (n[19] == 0) return; o[39] = h[19];
}
void main() { f(); done = 1; }
