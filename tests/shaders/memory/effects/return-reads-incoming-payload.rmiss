// The caller reads the incoming payload, so its last store stays.
// expect: 1111 == 1
#version 460
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadInEXT uint value;
void main() {
  value = 1111;
}
