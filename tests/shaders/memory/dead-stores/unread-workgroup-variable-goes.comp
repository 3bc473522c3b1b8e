// A workgroup variable that nothing reads goes, though a barrier follows its store.
// expect: store.Workgroup == 1
// expect: 1111 == 0
#version 460
layout(local_size_x = 32) in;
layout(binding = 0) buffer A { uint a[]; };
shared uint kept[32], spare[32];
void main() {
  uint id = gl_LocalInvocationIndex;
  kept[id] = a[id];
  spare[id] = 1111;
  barrier();
  a[id] = kept[31 - id];
}
