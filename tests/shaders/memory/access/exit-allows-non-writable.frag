// An exit writes nothing.
// flags: --infer-access
// expect: NonWritable >= 1
#version 460
layout(binding = 0) buffer A { uint a[]; };
layout(location = 0) in float alpha;
layout(location = 0) out vec4 color;
void main() {
  if (alpha < 0.5) discard;
  color = vec4(a[0]);
}
