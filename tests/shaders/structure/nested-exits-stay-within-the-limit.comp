#version 450
// Early exits from many nested one-trip loops stay within the limit on nesting.
// no-run
// expect: OpLoopMerge == 0
layout(binding = 0) buffer A { uint k; uint o[]; };
#define E if (atomicAdd(k, 1) == 0) break;
#define F E E E E
#define D(x) do { F F F F x } while (false); o[k]++;
#define Q(x) D(D(D(D(x))))
#define R(x) Q(Q(Q(Q(x))))
void main() { R(R(R(R(Q(o[0]++;))))) }
