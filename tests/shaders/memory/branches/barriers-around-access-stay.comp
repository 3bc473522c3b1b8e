// Two control barriers with a shared store between them stay.
// expect: OpControlBarrier == 2
#version 460
layout(local_size_x = 32) in;
layout(binding = 0) buffer A { uint a[]; };
shared uint s[32];
void main() {
  uint id = gl_LocalInvocationIndex;
  s[id] = a[id];
  a[id + 32] = id;
  barrier();
  s[31 - id] += id;
  barrier();
  a[id] = s[31 - id] + a[63 - id];
}
