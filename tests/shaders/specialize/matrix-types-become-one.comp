#version 450
// SPIR-V allows one type of each shape, and these two come to have the same.
// flags: --specialize 0=16 --specialize 1=16
// expect: OpTypeCooperativeMatrixKHR == 1
// expect: SpecId == 0
// no-run
#pragma use_vulkan_memory_model
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 32) in;
layout(constant_id = 0) const uint ROWS = 8;
layout(constant_id = 1) const uint COLUMNS = 32;
layout(binding = 0) buffer A { float a[]; };
void main() {
  coopMatStore(coopmat<float, gl_ScopeSubgroup, ROWS, 16, gl_MatrixUseAccumulator>(1), a, 0, 16, 0);
  coopMatStore(coopmat<float, gl_ScopeSubgroup, 16, COLUMNS, gl_MatrixUseAccumulator>(2), a, 256, 16, 0);
}
