// A print has no result in use and touches no memory, yet it stays, with its loop, operands and string.
// no-run
// expect: OpExtInst == 2
// expect: OpString >= 2
// expect: loop.OpExtInst == 1
#version 460
#extension GL_EXT_debug_printf : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
void main() {
  uint only_printed = a[0] * 7;
  debugPrintfEXT("start");
  for (uint i = 0; i < n; i++) debugPrintfEXT("%u \"of\" %v2u", only_printed, uvec2(n, m));
}
