// A function is named only in a tensor load's second operand mask.
// no-run
// expect: OpFunction == 2
// expect: OpCooperativeMatrixLoadTensorNV == 1
#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_buffer_reference : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix2 : require
#pragma use_vulkan_memory_model
layout(local_size_x = 32) in;
layout(push_constant) uniform Push { uint n; uint m; };
layout(binding = 0) buffer A { float a[]; };
layout(buffer_reference, buffer_reference_align = 4) buffer Quantized { uint bits; };
float decode(const in Quantized block, const in uint block_at[2], const in uint within[2]) {
  return float(block.bits >> within[1] & 1);
}
void main() {
  coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> tile;
  tensorLayoutNV<2> shape = createTensorLayoutNV(2);
  shape = setTensorLayoutBlockSizeNV(shape, 1, 32);
  shape = setTensorLayoutDimensionNV(shape, n, m);
  coopMatLoadTensorNV(tile, a, 0, sliceTensorLayoutNV(shape, 0, 16, 0, 16), decode);
  coopMatStore(tile, a, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
}
