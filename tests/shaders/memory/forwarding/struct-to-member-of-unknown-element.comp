// A stored struct does not supply a load from an unknown element.
// expect: load.StorageBuffer == 1
#version 460
layout(local_size_x = 1) in;
layout(push_constant) uniform Push { uint n; uint m; };
struct Item { uint key; uvec2 value; };
layout(binding = 0) buffer A { Item items[4]; uint result; };
void main() {
  items[1] = Item(n, uvec2(m, 3));
  result = items[n & 3].value.x;
}
