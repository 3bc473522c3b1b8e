// A control barrier publishes buffer stores, though its semantics name only workgroup memory.
// expect: store.StorageBuffer == 2
#version 460
layout(local_size_x = 32) in;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  uint id = gl_LocalInvocationIndex;
  a[id] = 1;
  barrier();
  a[id] = 2;
}
