// Volatile on a built-in stays, and its loads with it.
// expect: Volatile == 1
// expect: load.Input == 2
#version 460
layout(location = 0) out vec4 color;
void main() { color = vec4(gl_HelperInvocation, gl_HelperInvocation, 0, 1); }
