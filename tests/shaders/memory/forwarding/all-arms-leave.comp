#version 450
// What the cases of a switch write is still written when each of them returns.
// expect: OpPhi == 1
layout(binding = 0) buffer A { uint x, y, selector; };
void set(uint s) {
  switch (s) {
    case 0: x = 2; return;
    default: x = 3; return;
  }
}
void main() {
  uint s = selector;
  x = 1;
  set(s);
  y = x;
}
