// With an explicit level of detail, nothing shows a helper's values, so the store is forwarded.
// no-run
// expect: load.StorageBuffer == 0
#version 460
layout(binding = 0) buffer A { uint a[]; };
layout(location = 0) in float alpha;
layout(location = 0) out vec4 color;
layout(binding = 1) uniform sampler2D picture;
void main() {
  a[0] = 1000;
  float seen = float(a[0]) * alpha;
  color = vec4(textureLod(picture, vec2(seen), 0.0));
}
