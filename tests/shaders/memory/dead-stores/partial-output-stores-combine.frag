// Stores that fill an output between them become one.
// expect: store.Output == 1
#version 460
layout(location = 0) in float alpha;
layout(location = 0) out vec4 color;
void main() {
  color.rg = vec2(alpha);
  color.b = 0.5;
  color.a = 1.0;
}
