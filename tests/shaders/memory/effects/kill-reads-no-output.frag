// OpKill throws outputs away, so the first store is dead.
// env: vulkan1.1
// expect: store.Output == 1
// expect: OpKill == 1
#version 460
layout(location = 0) in float alpha;
layout(location = 0) out vec4 color;
void main() {
  color = vec4(1);
  if (alpha < 0.5) discard;
  color = vec4(2);
}
