#version 450
// Forward shading of a metallic-roughness material: a sun with a filtered shadow, and a list of spot lights.

const float PI = 3.14159265;

struct Light {
  vec3 position;
  float range;
  vec3 direction;
  float cos_outer;
  vec3 color;
  float cos_inner;
};

struct Surface {
  vec3 position;
  vec3 normal;
  vec3 view;
  vec3 diffuse;
  vec3 reflectance;
  float roughness;
};

layout(set = 0, binding = 0) uniform Frame {
  mat4 world_to_shadow;
  vec3 eye;
  uint light_count;
  vec3 to_sun;
  float exposure;
  vec3 sun_color;
  float fog_density;
  vec3 sky_color;
} frame;
layout(set = 0, binding = 1) readonly buffer Lights { Light lights[]; };
layout(set = 0, binding = 2) uniform sampler2DShadow shadow_map;
layout(set = 1, binding = 0) uniform sampler2D color_map;
layout(set = 1, binding = 1) uniform sampler2D normal_map;
layout(set = 1, binding = 2) uniform sampler2D material_map;  // occlusion, roughness, metalness

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec4 in_tangent;
layout(location = 3) in vec2 in_uv;
layout(location = 0) out vec4 out_color;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }

vec3 mapped_normal() {
  vec3 normal = normalize(in_normal);
  vec3 tangent = normalize(in_tangent.xyz - normal * dot(normal, in_tangent.xyz));
  mat3 basis = mat3(tangent, cross(normal, tangent) * in_tangent.w, normal);
  return normalize(basis * (texture(normal_map, in_uv).xyz * 2.0 - 1.0));
}

float distribution(float n_dot_h, float roughness) {
  float alpha2 = square(square(roughness));
  return alpha2 / (PI * square(square(n_dot_h) * (alpha2 - 1.0) + 1.0));
}

float visibility(float n_dot_v, float n_dot_l, float roughness) {
  float alpha = square(roughness);
  return 0.5 / max(mix(2.0 * n_dot_l * n_dot_v, n_dot_l + n_dot_v, alpha), 1e-5);
}

vec3 fresnel(vec3 reflectance, float cosine) {
  return reflectance + (1.0 - reflectance) * pow(1.0 - saturate(cosine), 5.0);
}

vec3 shade(Surface surface, vec3 to_light, vec3 radiance) {
  float n_dot_l = dot(surface.normal, to_light);
  if (n_dot_l <= 0.0) return vec3(0.0);
  vec3 halfway = normalize(surface.view + to_light);
  vec3 reflected = fresnel(surface.reflectance, dot(surface.view, halfway));
  float lobe = distribution(saturate(dot(surface.normal, halfway)), surface.roughness) *
               visibility(saturate(dot(surface.normal, surface.view)), n_dot_l, surface.roughness);
  return (surface.diffuse / PI * (1.0 - reflected) + reflected * lobe) * radiance * n_dot_l;
}

vec3 spot_light(Surface surface, Light light) {
  vec3 offset = light.position - surface.position;
  float distance2 = dot(offset, offset);
  if (distance2 > square(light.range)) return vec3(0.0);
  vec3 to_light = offset * inversesqrt(distance2);
  float window = square(saturate(1.0 - square(distance2 / square(light.range))));
  float cone = smoothstep(light.cos_outer, light.cos_inner, dot(-to_light, light.direction));
  return shade(surface, to_light, light.color * window * cone / max(distance2, 1e-4));
}

float sunlit_share(vec3 position) {
  vec4 clip = frame.world_to_shadow * vec4(position, 1.0);
  vec3 place = vec3(clip.xy / clip.w * 0.5 + 0.5, clip.z / clip.w);
  if (place.z > 1.0) return 1.0;
  vec2 texel = 1.0 / vec2(textureSize(shadow_map, 0));
  float sum = 0.0;
  for (int tap = 0; tap < 16; ++tap) {
    sum += textureLod(shadow_map, place + vec3((vec2(tap % 4, tap / 4) - 1.5) * texel, 0.0), 0.0);
  }
  return sum / 16.0;
}

void main() {
  vec4 base = texture(color_map, in_uv);
  vec3 material = texture(material_map, in_uv).rgb;

  Surface surface;
  surface.position = in_position;
  surface.normal = mapped_normal();
  surface.view = normalize(frame.eye - in_position);
  surface.diffuse = base.rgb * (1.0 - material.b);
  surface.reflectance = mix(vec3(0.04), base.rgb, material.b);
  surface.roughness = max(material.g, 0.05);
  if (base.a < 0.5) discard;

  vec3 color = frame.sky_color * surface.diffuse * material.r;
  color += shade(surface, frame.to_sun, frame.sun_color * sunlit_share(surface.position));
  for (uint i = 0; i < frame.light_count; ++i) color += spot_light(surface, lights[i]);

  float fog = 1.0 - exp(-frame.fog_density * length(frame.eye - in_position));
  out_color = vec4(mix(color, frame.sky_color, fog) * frame.exposure, base.a);
}
