// A cooperative store writes beyond the element that its pointer names.
// no-run
// expect: load.StorageBuffer == 1
#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
layout(local_size_x = 32) in;
layout(binding = 0) restrict buffer A { float a[]; };
layout(binding = 1) restrict buffer B { float b[]; };
layout(binding = 2) restrict buffer C { float c[]; };
void main() {
  coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> tile;
  b[20] = 1.0;
  coopMatLoad(tile, a, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
  coopMatStore(tile, b, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
  c[0] = b[20];
}
