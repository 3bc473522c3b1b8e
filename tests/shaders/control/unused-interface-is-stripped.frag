// On request, what nothing uses leaves the interface; outputs stay.
// flags: --strip-unused
// expect: Location == 3
// expect: Binding == 0
// no-run
#version 460
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) in vec4 tint;
layout(location = 1) in vec4 spare;
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 normal;
void main() {
  color = tint;
}
