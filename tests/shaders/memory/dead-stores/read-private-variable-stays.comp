// Stores to a Private variable that another function reads stay.
// flags: --no-inline
// expect: 1111 == 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
layout(push_constant) uniform Push { uint n; uint m; };
struct Cell { uint kept; uint spare; };
Cell cells[4];
uint unused[4];
void fill() {
  cells[n & 3].kept = m;
  unused[n & 3] = 1111;
}
void main() {
  fill();
  a[0] = cells[n & 3].kept * unused[n & 3];
}
