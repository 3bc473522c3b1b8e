// SPIRV-Cross prints an undeclared name if another constant uses a side of the workgroup directly.
// env: vulkan1.1
// expect: CompositeExtract == 1
#version 460
layout(local_size_x_id = 0) in;
layout(binding = 0) buffer B { uint b[]; };
const uint twice = gl_WorkGroupSize.x * 2;
void main() { b[gl_LocalInvocationIndex] = twice; }
