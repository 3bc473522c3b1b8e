// Products of constant matrices and vectors fold, in each order.
// expect: OpMatrixTimesVector == 0
// expect: OpVectorTimesMatrix == 0
// expect: OpMatrixTimesMatrix == 0
// expect: OpMatrixTimesScalar == 0
// expect: OpTranspose == 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { vec4 a[16]; };
layout(binding = 1) restrict buffer B { vec4 b[16]; };
void main() {
  mat2x3 m = mat2x3(1, 2, 3, 4, 5, 6);
  vec2 two = vec2(7, 8);
  vec3 three = vec3(-1, 2, 9);
  float scale = 0.5;
  b[0].xyz = m * two;
  b[1].xy = three * m;
  b[2].xy = (transpose(m) * m)[1];
  b[3].xyz = (m * scale)[1];
}
