// An early return hands the outputs on, so the store of 1111 stays.
// expect: 1111 == 1
#version 460
layout(location = 0) in float alpha;
layout(location = 0) out vec4 color;
void main() {
  color = 1111.0 * vec4(1);
  if (alpha < 0.5) return;
  color = 1111.0 * vec4(2);
}
