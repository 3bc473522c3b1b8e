// A ray query neither reads nor writes buffers.
// no-run
// expect: load.StorageBuffer == 0
// expect: store.StorageBuffer == 1
#version 460
#extension GL_EXT_ray_query : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(binding = 2) uniform accelerationStructureEXT scene;
void main() {
  rayQueryEXT query;
  rayQueryInitializeEXT(query, scene, 0, 0xff, vec3(0), 0.0, vec3(0, 0, 1), 9.0);
  rayQueryProceedEXT(query);
  a[0] = 1;
  bool more = rayQueryProceedEXT(query);
  a[0] += uint(more);
}
