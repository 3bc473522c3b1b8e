// The next stage reads an output, so its last store stays.
// expect: 1111 == 1
#version 460
layout(location = 0) out float value;
void main() {
  gl_Position = vec4(1);
  value = 1111;
}
