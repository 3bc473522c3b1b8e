// A cooperative vector store writes any part of its buffer.
// no-run
// expect: load.StorageBuffer == 1
#version 460
#extension GL_NV_cooperative_vector : require
#pragma use_vulkan_memory_model
layout(local_size_x = 1) in;
layout(binding = 0) restrict buffer A { float a[]; };
layout(binding = 1) restrict buffer B { float b[]; };
layout(binding = 2) restrict buffer C { float c[]; };
void main() {
  coopvecNV<float, 8> row;
  b[5] = 1.0;
  coopVecLoadNV(row, a, 0);
  coopVecStoreNV(row, b, 0);
  c[0] = b[5];
}
