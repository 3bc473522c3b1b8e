// The callee may demote, so the store after the call does not cover the one before.
// flags: --no-inline
// no-run
// expect: OpFunctionCall == 1
// expect: store.StorageBuffer == 2
#version 460
#extension GL_EXT_demote_to_helper_invocation : require
layout(binding = 0) buffer A { uint a[]; };
layout(location = 0) in float alpha;
void callee() {
  if (alpha < 0.5) demote;
}
void main() {
  a[0] = 1;
  callee();
  a[0] = 2;
}
