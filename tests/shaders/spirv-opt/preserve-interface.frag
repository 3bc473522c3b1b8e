#version 450
// Before SPIR-V 1.4, an entry point lists no resources.
// env: vulkan1.1
// flags: --eliminate-dead-code-aggressive --preserve-interface
// expect: Binding == 0
// expect: Location == 2
// no-run
layout(binding = 0) uniform sampler2D unused_image;
layout(location = 0) in vec4 unused_input;
layout(location = 0) out vec4 colour;
void main() { colour = vec4(1); }
