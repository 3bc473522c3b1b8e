// Where denormals are flushed, a product with one flushes.
// expect: OpFMul == 1
// no-run
#version 460
#extension GL_EXT_spirv_intrinsics : require
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { float a[16]; };
layout(binding = 1) restrict buffer B { float b[16]; };
spirv_execution_mode(capabilities = [4465], 4460, 32);  // DenormFlushToZero
void main() {
  b[0] = a[0] * 1.0;
}
