// The callee may discard, so the store after the call does not cover the one before.
// flags: --no-inline
// no-run
// expect: OpFunctionCall == 1
// expect: store.StorageBuffer == 2
#version 460
layout(binding = 0) buffer A { uint a[]; };
layout(location = 0) in float alpha;
void callee() {
  if (alpha < 0.5) discard;
}
void main() {
  a[0] = 1;
  callee();
  a[0] = 2;
}
