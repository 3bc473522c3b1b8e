// Inside the critical section, loads merge and stores die as usual.
// no-run
// expect: load.StorageBuffer == 1
// expect: store.StorageBuffer == 1
#version 460
#extension GL_ARB_fragment_shader_interlock : require
layout(pixel_interlock_ordered) in;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  beginInvocationInterlockARB();
  uint before = a[0];
  a[1] = 1;
  a[1] = before * 3 + a[0];
  endInvocationInterlockARB();
}
