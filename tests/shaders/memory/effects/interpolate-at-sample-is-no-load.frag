// Interpolation at a sample takes no known value and ends none.
// expect: load.Input == 1
// expect: InterpolateAtSample == 1
#version 460
layout(location = 0) out vec4 color;
layout(location = 0) in vec4 shades[2];
void main() {
  vec4 before = shades[1];
  vec4 moved = vec4(interpolateAtSample(shades[1], 0));
  color = before * moved + shades[1];
}
