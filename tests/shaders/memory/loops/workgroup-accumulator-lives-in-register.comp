// A workgroup word that every iteration updates stays in a register until the loop ends.
// expect: loop.store.Workgroup == 0
// expect: loop.load.Workgroup == 0
#version 460
layout(local_size_x = 32) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
shared uint s[32];
void main() {
  uint id = gl_LocalInvocationIndex;
  s[id] = 0;
  uint i = 0;
  do {
    s[id] += a[i] * id;
  } while (++i < (n & 15));
  barrier();
  a[id + 32] = s[31 - id];
}
