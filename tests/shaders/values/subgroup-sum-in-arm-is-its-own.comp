// A sum under a branch is over other invocations.
// expect: OpGroupNonUniformIAdd == 2
#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer A { uint a[16]; };
layout(binding = 1) restrict buffer B { uint b[16]; };
void main() {
  b[0] = subgroupAdd(a[0]);
  if (a[1] > 3) b[1] = subgroupAdd(a[0]);
}
