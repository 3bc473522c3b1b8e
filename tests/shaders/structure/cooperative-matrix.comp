// A matrix of specialized size is built from one scalar, carried round a loop and indexed by element.
// no-run
// expect: OpCooperativeMatrixMulAddKHR == 1
// expect: OpCooperativeMatrixStoreKHR == 1
#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
layout(local_size_x = 32) in;
layout(push_constant) uniform Push { uint n; };
layout(constant_id = 0) const uint size = 16;
layout(binding = 0) buffer A { float a[]; };
layout(binding = 1) buffer B { float16_t halves[]; };
void main() {
  coopmat<float16_t, gl_ScopeSubgroup, size, size, gl_MatrixUseA> left;
  coopmat<float16_t, gl_ScopeSubgroup, size, size, gl_MatrixUseB> right;
  coopmat<float, gl_ScopeSubgroup, size, size, gl_MatrixUseAccumulator> sum =
      coopmat<float, gl_ScopeSubgroup, size, size, gl_MatrixUseAccumulator>(0.0);
  for (uint i = 0; i < n; i++) {
    coopMatLoad(left, halves, i * size, size, gl_CooperativeMatrixLayoutRowMajor);
    coopMatLoad(right, halves, i * size, size, gl_CooperativeMatrixLayoutColumnMajor);
    sum = coopMatMulAdd(left, right, sum);
  }
  sum[0] = 1.0;
  for (int i = 0; i < sum.length(); i++) sum[i] = max(sum[i], 0.0);
  coopMatStore(sum * 2.0, a, 0, size, gl_CooperativeMatrixLayoutRowMajor);
}
