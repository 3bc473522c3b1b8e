#version 450
// Moving a store out of a loop adds no load of a writeonly buffer.
// expect: load.StorageBuffer == 0
layout(binding = 0) writeonly buffer A { uint last; };
layout(push_constant) uniform P { uint n; };
void main() {
  for (uint i = 0; i < n; ++i) last = i * i;
}
