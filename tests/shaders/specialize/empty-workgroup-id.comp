#version 450
// env: vulkan1.3
// flags: --specialize 0=0
// error: a side of the workgroup would be 0
layout(local_size_x_id = 0) in;
void main() {}
