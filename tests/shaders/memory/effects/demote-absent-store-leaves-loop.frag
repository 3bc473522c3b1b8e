// With no demote in the loop, the store sinks out of it.
// no-run
// expect: loop.store.StorageBuffer == 0
#version 460
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; };
layout(location = 0) in float alpha;
layout(location = 0) out vec4 color;
void main() {
  uint i = 0;
  do {
    a[0] += i;
    if (float(i) > alpha) color = vec4(i);
  } while (++i < (n & 15));
}
