// An index into push constants must be uniform, so a local copy that is indexed by invocation stays.
// expect: load.Function == 1
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint table[4]; };
void main() {
  uint copy[4] = table;
  a[gl_LocalInvocationIndex] = copy[gl_LocalInvocationIndex & 3];
}
