// Interpolation takes no known value and ends none; its operand stays a pointer into the input.
// expect: load.Input == 1
// expect: InterpolateAtOffset == 1
#version 460
layout(location = 0) out vec4 color;
layout(location = 0) in vec4 shades[2];
void main() {
  vec4 before = shades[1];
  vec4 moved = vec4(interpolateAtOffset(shades[1], vec2(0.25)));
  color = before * moved + shades[1];
}
