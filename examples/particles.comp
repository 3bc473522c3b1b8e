#version 450
// Moves particles in place, field by field, as such shaders are usually written.

layout(local_size_x = 64) in;

struct Particle {
  vec3 position;
  float age;
  vec3 velocity;
  float lifetime;
  vec4 color;
};

layout(binding = 0) buffer Particles { Particle particles[]; };
layout(binding = 1) buffer Visible {
  uint visible_count;
  uint visible[];
};
layout(binding = 2) uniform Simulation {
  vec4 attractors[8];  // position and strength
  vec3 emitter;
  float time_step;
  vec3 gravity;
  float drag;
  uint attractor_count;
  uint particle_count;
  uint frame;
} simulation;

float random(inout uint state) {
  state = state * 1664525u + 1013904223u;
  return float((state ^ (state >> 15)) % 65536u) / 65536.0;
}

void respawn(uint i) {
  uint state = i * 7919u + simulation.frame;
  float angle = random(state) * 6.2831853;
  particles[i].position = simulation.emitter;
  particles[i].velocity = vec3(cos(angle), 3.0 + random(state), sin(angle));
  particles[i].age = 0.0;
  particles[i].lifetime = mix(2.0, 5.0, random(state));
  particles[i].color = vec4(1.0, random(state), 0.2, 1.0);
}

vec3 pull(vec3 position, vec4 attractor) {
  vec3 offset = attractor.xyz - position;
  return offset * attractor.w * pow(dot(offset, offset) + 0.01, -1.5);
}

void bounce(uint i) {
  if (particles[i].position.y >= 0.0) return;
  particles[i].position.y = -particles[i].position.y;
  particles[i].velocity.y *= -0.6;
  particles[i].velocity.xz *= 0.9;
}

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i >= simulation.particle_count) return;

  particles[i].age += simulation.time_step;
  if (particles[i].age > particles[i].lifetime) respawn(i);

  particles[i].velocity += simulation.gravity * simulation.time_step;
  for (uint a = 0; a < min(simulation.attractor_count, 8u); ++a) {
    particles[i].velocity += pull(particles[i].position, simulation.attractors[a]) * simulation.time_step;
  }
  particles[i].velocity *= exp(-simulation.drag * simulation.time_step);
  particles[i].position += particles[i].velocity * simulation.time_step;
  bounce(i);

  particles[i].color.a = 1.0 - smoothstep(0.7, 1.0, particles[i].age / particles[i].lifetime);
  if (particles[i].color.a > 0.01) visible[atomicAdd(visible_count, 1u)] = i;
}
