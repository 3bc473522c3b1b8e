#version 450
// A buffer that is inferred to be NonReadable gets no load when its store leaves a loop.
// flags: --infer-access
// expect: load.StorageBuffer == 0
layout(binding = 0) buffer A { uint last; };
layout(push_constant) uniform P { uint n; };
void main() {
  for (uint i = 0; i < n; ++i) last = i * i;
}
