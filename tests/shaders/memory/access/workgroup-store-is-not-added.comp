// A conditional store to workgroup memory never becomes a store of a select.
// expect: OpBranchConditional == 1
#version 460
layout(local_size_x = 32) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
shared uint s[32];
void main() {
  uint id = gl_LocalInvocationIndex;
  s[id] = a[id];
  barrier();
  uint old = s[id];
  if (old > n) s[id] = n;
  barrier();
  a[id] = s[31 - id];
}
