// A buffer store after a demote does nothing, so it does not cover the one before.
// no-run
// expect: store.StorageBuffer == 2
#version 460
#extension GL_EXT_demote_to_helper_invocation : require
layout(binding = 0) buffer A { uint a[]; };
layout(location = 0) in float alpha;
void main() {
  a[0] = uint(1);
  if (alpha < 0.5) demote;
  a[0] = uint(2);
}
