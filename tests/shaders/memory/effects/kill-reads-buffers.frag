// A buffer store outlives OpKill.
// env: vulkan1.1
// no-run
// expect: store.StorageBuffer == 2
// expect: OpKill == 1
#version 460
layout(binding = 0) buffer A { uint a[]; };
layout(location = 0) in float alpha;
void main() {
  a[0] = uint(1);
  if (alpha < 0.5) discard;
  a[0] = uint(2);
}
