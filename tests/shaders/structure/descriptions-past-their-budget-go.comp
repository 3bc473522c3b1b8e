// 4,096 inlined calls of 64 variables each pass the budget for descriptions, so all are dropped.
// compile: -gV
// expect: DebugValue == 0
// expect: OpFunctionCall == 0
// no-run
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint a[]; };
#define FOUR_LOCALS(name) uint name##a = x, name##b = x, name##c = x, name##d = x;
#define SIXTEEN_LOCALS(name) FOUR_LOCALS(name##a) FOUR_LOCALS(name##b) FOUR_LOCALS(name##c) FOUR_LOCALS(name##d)
#define FOUR_CALLS(outer, inner) uint outer(uint x) { return inner(inner(inner(inner(x)))); }
uint f0(uint x) {
  SIXTEEN_LOCALS(p) SIXTEEN_LOCALS(q) SIXTEEN_LOCALS(r) SIXTEEN_LOCALS(s)
  return paa * sdd + 1;
}
FOUR_CALLS(f1, f0)
FOUR_CALLS(f2, f1)
FOUR_CALLS(f3, f2)
FOUR_CALLS(f4, f3)
FOUR_CALLS(f5, f4)
FOUR_CALLS(f6, f5)
void main() { a[0] = f6(a[1]); }
