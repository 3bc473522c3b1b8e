#version 450
// Marches rays through a scene of distance functions, with soft shadows and ambient occlusion.

layout(push_constant) uniform View {
  vec3 eye;
  float time;
  vec2 resolution;
} view;
layout(location = 0) out vec4 out_color;

const int SKY = 0, FLOOR = 1, CLAY = 2, BRASS = 3;
const vec3 TO_SUN = vec3(0.48, 0.8, -0.36);

struct Hit {
  float distance;
  int material;
};

Hit nearer(Hit a, Hit b) {
  if (a.distance < b.distance) return a;
  return b;
}

float blend(float a, float b, float radius) {
  float overlap = max(radius - abs(a - b), 0.0) / radius;
  return min(a, b) - overlap * overlap * radius * 0.25;
}

float sphere(vec3 p, float radius) { return length(p) - radius; }
float ring(vec3 p, float radius, float thickness) { return length(vec2(length(p.xy) - radius, p.z)) - thickness; }
float pillar(vec3 p, float radius, float height) { return max(length(p.xz) - radius, p.y - height); }

vec3 turn(vec3 p, float angle) {
  p.xz = mat2(cos(angle), -sin(angle), sin(angle), cos(angle)) * p.xz;
  return p;
}

Hit scene(vec3 p) {
  vec3 centre = p - vec3(0.0, 1.4 + 0.2 * sin(view.time), 0.0);
  Hit hit = Hit(p.y, FLOOR);
  hit = nearer(hit, Hit(blend(sphere(centre, 0.5), pillar(p, 0.25, 0.8), 0.4), CLAY));
  return nearer(hit, Hit(ring(turn(centre, view.time), 0.9, 0.06), BRASS));
}

vec3 normal_at(vec3 p) {
  vec2 e = vec2(0.001, 0.0);
  vec3 ahead = vec3(scene(p + e.xyy).distance, scene(p + e.yxy).distance, scene(p + e.yyx).distance);
  return normalize(ahead - scene(p).distance);
}

Hit march(vec3 origin, vec3 direction) {
  float travelled = 0.0;
  for (int step = 0; step < 96 && travelled < 40.0; ++step) {
    Hit hit = scene(origin + direction * travelled);
    if (hit.distance < 0.001 * travelled) return Hit(travelled, hit.material);
    travelled += hit.distance;
  }
  return Hit(travelled, SKY);
}

float shadow(vec3 p) {
  float light = 1.0;
  for (float travelled = 0.02; travelled < 8.0;) {
    float clearance = scene(p + TO_SUN * travelled).distance;
    if (clearance < 0.001) return 0.0;
    light = min(light, 12.0 * clearance / travelled);
    travelled += max(clearance, 0.02);
  }
  return light;
}

vec3 albedo(int material, vec3 p) {
  switch (material) {
    case FLOOR: return vec3(0.3 + 0.2 * float((int(floor(p.x)) + int(floor(p.z))) & 1));
    case CLAY: return vec3(0.7, 0.3, 0.2);
    default: return vec3(0.8, 0.6, 0.2);
  }
}

void main() {
  vec2 uv = (2.0 * gl_FragCoord.xy - view.resolution) / view.resolution.y;
  vec3 forward = normalize(vec3(0.0, 1.0, 0.0) - view.eye);
  vec3 right = normalize(cross(forward, vec3(0.0, 1.0, 0.0)));
  vec3 direction = normalize(uv.x * right - uv.y * cross(right, forward) + 1.8 * forward);

  vec3 color = vec3(0.5, 0.7, 0.9) - 0.4 * direction.y;
  Hit hit = march(view.eye, direction);
  if (hit.material != SKY) {
    vec3 p = view.eye + direction * hit.distance;
    vec3 normal = normal_at(p);
    float open = clamp(scene(p + 0.3 * normal).distance / 0.3, 0.0, 1.0);
    vec3 lit = albedo(hit.material, p) * (max(dot(normal, TO_SUN), 0.0) * shadow(p) + 0.2 * open);
    color = mix(color, lit, exp(-0.002 * hit.distance * hit.distance));
  }
  out_color = vec4(pow(color, vec3(1.0 / 2.2)), 1.0);
}
