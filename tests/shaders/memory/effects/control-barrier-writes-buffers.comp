// A control barrier ends what is known of buffers, though its semantics name only workgroup memory.
// expect: load.StorageBuffer == 2
#version 460
layout(local_size_x = 32) in;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  uint id = gl_LocalInvocationIndex;
  uint before = a[id];
  barrier();
  a[id] = before * 3 + a[id];
}
