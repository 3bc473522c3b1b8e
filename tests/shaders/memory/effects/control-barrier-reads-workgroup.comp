// A control barrier publishes workgroup stores even with empty semantics.
// expect: store.Workgroup == 2
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer A { uint a[]; };
shared uint s[32];
void main() {
  uint id = gl_LocalInvocationIndex;
  s[id] = 1;
  controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, 0, 0);
  s[id] = a[id];
  barrier();
  a[id] = s[31 - id];
}
