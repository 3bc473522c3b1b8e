// Two control barriers in a row become one.
// expect: OpControlBarrier == 1
#version 460
layout(local_size_x = 32) in;
layout(binding = 0) buffer A { uint a[]; };
shared uint s[32];
void main() {
  uint id = gl_LocalInvocationIndex;
  s[id] = a[id];
  a[id + 32] = id;
  barrier();
  barrier();
  a[id] = s[31 - id] + a[63 - id];
}
