#version 450
// Of two constants, the one that is not chosen stays open, and so does the expression on it.
// flags: --specialize 0=false
// expect: SpecId == 1
// expect: OpSpecConstantOp == 1
// expect: OpBranchConditional == 0
// no-run
layout(constant_id = 0) const bool SLOW = true;
layout(constant_id = 1) const uint STEP = 3;
layout(binding = 0) buffer A { uint a[]; };
void main() {
  if (SLOW && STEP > 2) a[1] = a[2];
  a[0] = STEP * 5;
}
