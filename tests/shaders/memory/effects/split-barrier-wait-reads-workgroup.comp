// Waiting at a split barrier publishes workgroup stores.
// no-run
// expect: store.Workgroup == 2
#version 460
#extension GL_EXT_spirv_intrinsics : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer A { uint a[]; };
shared uint s[32];
spirv_instruction(extensions = ["SPV_INTEL_split_barrier"], capabilities = [6141], id = 6143)
void wait(uint execution, uint memory, uint semantics);
void main() {
  uint id = gl_LocalInvocationIndex;
  s[id] = 1;
  wait(2, 2, 0);
  s[id] = a[id];
  barrier();
  a[id] = s[31 - id];
}
