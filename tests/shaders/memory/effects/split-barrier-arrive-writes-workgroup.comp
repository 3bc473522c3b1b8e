// Arriving at a split barrier ends what is known of workgroup memory.
// no-run
// expect: load.Workgroup == 1
#version 460
#extension GL_EXT_spirv_intrinsics : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer A { uint a[]; };
shared uint s[32];
spirv_instruction(extensions = ["SPV_INTEL_split_barrier"], capabilities = [6141], id = 6142)
void arrive(uint execution, uint memory, uint semantics);
void main() {
  uint id = gl_LocalInvocationIndex;
  s[id] = a[id];
  arrive(2, 2, 0);
  a[id] = s[id] + 1;
}
