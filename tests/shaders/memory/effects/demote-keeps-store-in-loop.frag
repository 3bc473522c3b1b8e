// A store does not sink past a demote, after which it would do nothing.
// no-run
// expect: loop.store.StorageBuffer == 1
#version 460
#extension GL_EXT_demote_to_helper_invocation : require
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
layout(location = 0) in float alpha;
void main() {
  uint i = 0;
  do {
    a[0] += i;
    if (float(i) > alpha) demote;
  } while (++i < (n & 15));
}
