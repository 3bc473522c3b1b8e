// An interlock neither reads nor writes outputs.
// no-run
// expect: load.Output == 0
// expect: store.Output == 1
#version 460
#extension GL_ARB_fragment_shader_interlock : require
layout(pixel_interlock_ordered) in;
layout(binding = 0) buffer A { uint a[]; };
layout(location = 0) in float alpha;
layout(location = 0) out vec4 color;
void main() {
  color = vec4(alpha);
  beginInvocationInterlockARB();
  a[0] += 1;
  endInvocationInterlockARB();
  color *= 3.0;
}
