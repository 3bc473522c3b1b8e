#version 450
// Names stay; the debug set and the printing go.
// compile: -gVS
// flags: --strip-nonsemantic
// expect: OpExtInst == 0
// expect: OpExtension == 0
// expect: OpName >= 2
// no-run
#extension GL_EXT_debug_printf : require
layout(binding = 0) buffer A { uint a[]; };
void main() {
  uint sum = a[1] + a[2];
  debugPrintfEXT("%u", sum);
  a[0] = sum;
}
