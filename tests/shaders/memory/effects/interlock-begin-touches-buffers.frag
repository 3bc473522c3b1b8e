// No buffer access enters the critical section.
// no-run
// expect: load.StorageBuffer == 2
// expect: store.StorageBuffer == 2
#version 460
#extension GL_ARB_fragment_shader_interlock : require
layout(pixel_interlock_ordered) in;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  uint before = a[0];
  a[1] = 1;
  beginInvocationInterlockARB();
  a[1] = before * 3 + a[0];
  endInvocationInterlockARB();
}
