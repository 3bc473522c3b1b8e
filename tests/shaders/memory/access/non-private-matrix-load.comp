#version 450
// A buffer that a cooperative load reads as non-private is not inferred to be NonWritable.
// flags: --infer-access
// expect: NonWritable == 0
// no-run
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
layout(local_size_x = 32) in;
layout(binding = 0) restrict nonprivate buffer A { float a[]; };
layout(binding = 1) restrict buffer B { float b[]; };
void main() {
  coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> m;
  coopMatLoad(m, a, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
  coopMatStore(m, b, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
}
