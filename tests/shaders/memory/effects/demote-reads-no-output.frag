// A demote does not read outputs, so the first store is dead.
// expect: store.Output == 1
#version 460
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) in float alpha;
layout(location = 0) out vec4 color;
void main() {
  color = vec4(1);
  if (alpha < 0.5) demote;
  color = vec4(2);
}
