// A non-semantic instruction neither reads nor writes memory, and stays.
// no-run
// expect: load.StorageBuffer == 0
// expect: store.StorageBuffer == 1
// expect: OpExtInst == 1
#version 460
#extension GL_EXT_debug_printf : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
void main() {
  a[0] = 1;
  debugPrintfEXT("%u", n);
  a[0] += 2;
}
