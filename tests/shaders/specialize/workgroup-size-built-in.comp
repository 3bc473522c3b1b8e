#version 450
// One side is chosen, under an id that two constants have. The other stays open.
// env: vulkan1.1
// flags: --specialize WIDTH=501
// expect: OpIMul == 0
// expect: 501 == 1
// expect: 1002 == 1
// expect: SpecId >= 1
// no-run
layout(local_size_x_id = 0, local_size_y_id = 1) in;
layout(constant_id = 0) const uint WIDTH = 32;
layout(binding = 0) buffer A { uint a[]; };
void main() { a[gl_WorkGroupSize.y] = gl_WorkGroupSize.x * 2; }
