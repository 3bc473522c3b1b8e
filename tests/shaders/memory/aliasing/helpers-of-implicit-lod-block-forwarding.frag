// A helper invocation's store does nothing, and an implicit level of detail shows what it loads.
// no-run
// expect: load.StorageBuffer == 1
#version 460
layout(binding = 0) buffer A { uint a[]; };
layout(location = 0) in float alpha;
layout(location = 0) out vec4 color;
layout(binding = 1) uniform sampler2D picture;
void main() {
  a[0] = 1000;
  float seen = float(a[0]) * alpha;
  color = vec4(texture(picture, vec2(seen)));
}
