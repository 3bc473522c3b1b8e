// Functions named as operands stay, even when also called; one reads a Private variable, so 1111 is stored.
// no-run
// expect: OpFunction == 3
// expect: OpCooperativeMatrixPerElementOpNV == 1
// expect: 1111 == 1
// expect: OpCooperativeMatrixReduceNV == 1
#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix2 : require
#pragma use_vulkan_memory_model
layout(local_size_x = 32) in;
layout(binding = 0) buffer A { float a[]; };
float bias;
float larger(const in float x, const in float y) { return max(x, y); }
float shifted(const in uint row, const in uint column, const in float x) { return x + bias * float(row); }
void main() {
  coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> tile, peaks;
  coopMatLoad(tile, a, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
  bias = 1111.0;
  coopMatPerElementNV(tile, tile, shifted);
  bias = larger(a[0], 2.0);
  coopMatReduceNV(peaks, tile, gl_CooperativeMatrixReduceRowNV, larger);
  coopMatStore(peaks * bias, a, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
}
