// A workgroup variable that is read keeps its store.
// expect: store.Workgroup == 2
#version 460
layout(local_size_x = 32) in;
layout(binding = 0) buffer A { uint a[]; };
shared uint kept[32], spare[32];
void main() {
  uint id = gl_LocalInvocationIndex;
  kept[id] = a[id];
  spare[id] = 1111;
  barrier();
  a[id] = kept[31 - id] * spare[31 - id];
}
