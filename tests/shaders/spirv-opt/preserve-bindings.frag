#version 450
// flags: --preserve-bindings --eliminate-dead-code-aggressive
// expect: Binding == 1
// expect: Location == 1
// no-run
layout(binding = 0) uniform sampler2D unused_image;
layout(location = 0) in vec4 unused_input;
layout(location = 0) out vec4 colour;
void main() { colour = vec4(1); }
