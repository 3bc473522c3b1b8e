// SPIR-V 1.0 copies between layouts member by member, and must go on doing so.
// env: vulkan1.0
// expect: OpCopyLogical == 0
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; };
struct Item { uint key; uint values[3]; };
layout(binding = 0, std430) buffer A { Item tight; };
layout(binding = 1, std140) buffer B { Item loose; };
void main() {
  Item held = tight;
  held.key = held.values[n % 3];
  loose = held;
}
