// What is known of a buffer survives a demote.
// no-run
// expect: load.StorageBuffer == 1
#version 460
#extension GL_EXT_demote_to_helper_invocation : require
layout(binding = 0) buffer A { uint a[]; };
layout(location = 0) in float alpha;
void main() {
  uint before = a[0];
  if (alpha < 0.5) demote;
  a[9] = before * 3 + a[0];
}
