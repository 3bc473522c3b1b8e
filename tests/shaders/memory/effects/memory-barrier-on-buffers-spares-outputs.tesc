// UniformMemory neither reads nor writes outputs.
// expect: load.Output == 0
// expect: store.Output == 1
#version 460
layout(vertices = 3) out;
layout(location = 0) out float shade[];
void main() {
  shade[gl_InvocationID] = 1.0;
  memoryBarrierBuffer();
  shade[gl_InvocationID] += 2.0;
}
