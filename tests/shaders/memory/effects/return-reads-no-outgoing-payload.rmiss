// Only a trace reads an outgoing payload, so a store after the last one goes.
// expect: 1111 == 0
#version 460
#extension GL_EXT_ray_tracing : require
layout(binding = 2) uniform accelerationStructureEXT scene;
layout(location = 0) rayPayloadEXT uint value;
void main() {
  traceRayEXT(scene, 0, 0xff, 0, 0, 0, vec3(0), 0.0, vec3(0, 0, 1), 9.0, 0);
  value = 1111;
}
