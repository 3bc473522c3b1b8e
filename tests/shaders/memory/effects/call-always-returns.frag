// The callee always returns, so the store after the call covers the one before.
// flags: --no-inline
// no-run
// expect: OpFunctionCall == 1
// expect: store.StorageBuffer == 1
#version 460
layout(binding = 0) buffer A { uint a[]; };
layout(location = 0) in float alpha;
layout(location = 0) out vec4 color;
void callee() {
  if (alpha < 0.5) color = vec4(1);
}
void main() {
  a[0] = 1;
  callee();
  a[0] = 2;
}
