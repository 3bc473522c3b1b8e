// A helper invocation's store does nothing, and a subgroup operation may show what it loads.
// no-run
// expect: load.StorageBuffer == 1
#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(binding = 0) buffer A { uint a[]; };
layout(location = 0) in float alpha;
layout(location = 0) out vec4 color;
void main() {
  a[0] = 1000;
  float seen = float(a[0]) * alpha;
  color = vec4(subgroupAdd(seen));
}
