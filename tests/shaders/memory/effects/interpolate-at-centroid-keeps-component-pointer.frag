// Interpolating one component keeps a pointer, though the whole vector is known.
// expect: load.Input == 1
// expect: InterpolateAtCentroid == 1
#version 460
layout(location = 0) out vec4 color;
layout(location = 0) in vec4 shades[2];
void main() {
  vec4 before = shades[1];
  vec4 moved = vec4(interpolateAtCentroid(shades[1].y));
  color = before * moved + shades[1];
}
