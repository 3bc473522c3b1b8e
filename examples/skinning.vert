#version 450
// Morph targets, then four-bone skinning, for this frame and the last so that motion can be blurred.

struct Vertex {
  vec3 position;
  vec3 normal;
  vec3 tangent;
};

struct Morph {
  vec4 position;
  vec4 normal;
};

layout(set = 0, binding = 0) uniform Camera {
  mat4 view_projection;
  mat4 last_view_projection;
  vec2 jitter;
} camera;
layout(set = 1, binding = 0) readonly buffer Bones { mat4 bones[]; };
layout(set = 1, binding = 1) readonly buffer Morphs { Morph morphs[]; };
layout(push_constant) uniform Draw {
  mat4 model;
  vec4 morph_weights;
  uint morph_count;
  uint vertex_count;
  uint first_bone;
  uint last_first_bone;
} draw;

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec2 in_normal;  // octahedral
layout(location = 2) in vec4 in_tangent;
layout(location = 3) in vec2 in_uv;
layout(location = 4) in uvec4 in_joints;
layout(location = 5) in vec4 in_weights;

layout(location = 0) out vec3 out_position;
layout(location = 1) out vec3 out_normal;
layout(location = 2) out vec4 out_tangent;
layout(location = 3) out vec2 out_uv;
layout(location = 4) out vec4 out_last_clip;

vec3 unfold_octahedron(vec2 folded) {
  vec3 normal = vec3(folded, 1.0 - abs(folded.x) - abs(folded.y));
  float below = max(-normal.z, 0.0);
  normal.x += normal.x >= 0.0 ? -below : below;
  normal.y += normal.y >= 0.0 ? -below : below;
  return normalize(normal);
}

void morph(inout Vertex vertex) {
  for (uint target = 0; target < min(draw.morph_count, 4u); ++target) {
    if (draw.morph_weights[target] == 0.0) continue;
    uint index = target * draw.vertex_count + gl_VertexIndex;
    vertex.position += morphs[index].position.xyz * draw.morph_weights[target];
    vertex.normal += morphs[index].normal.xyz * draw.morph_weights[target];
  }
}

mat4 blend_bones(uint first) {
  return bones[first + in_joints.x] * in_weights.x + bones[first + in_joints.y] * in_weights.y +
         bones[first + in_joints.z] * in_weights.z + bones[first + in_joints.w] * in_weights.w;
}

Vertex transform(Vertex vertex, mat4 matrix) {
  Vertex result;
  result.position = (matrix * vec4(vertex.position, 1.0)).xyz;
  result.normal = normalize(mat3(matrix) * vertex.normal);
  result.tangent = normalize(mat3(matrix) * vertex.tangent);
  return result;
}

void main() {
  Vertex vertex = Vertex(in_position, unfold_octahedron(in_normal), in_tangent.xyz);
  morph(vertex);
  Vertex now = transform(vertex, draw.model * blend_bones(draw.first_bone));
  Vertex before = transform(vertex, draw.model * blend_bones(draw.last_first_bone));

  out_position = now.position;
  out_normal = now.normal;
  out_tangent = vec4(now.tangent, in_tangent.w);
  out_uv = in_uv;
  out_last_clip = camera.last_view_projection * vec4(before.position, 1.0);
  gl_Position = camera.view_projection * vec4(now.position, 1.0);
  gl_Position.xy += camera.jitter * gl_Position.w;
}
