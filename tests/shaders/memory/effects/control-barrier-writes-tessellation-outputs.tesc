// A control barrier ends what is known of tessellation outputs without naming them.
// expect: load.Output == 1
#version 460
layout(vertices = 3) out;
layout(location = 0) out float shade[];
void main() {
  shade[gl_InvocationID] = 1.0;
  barrier();
  shade[gl_InvocationID] += 2.0;
}
