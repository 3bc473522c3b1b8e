#version 450
// What a division by zero gives is for the driver to say.
// flags: --specialize 0=0
// expect: SpecId == 0
// expect: OpSpecConstantOp == 1
// no-run
layout(constant_id = 0) const int DIVISOR = 4;
layout(binding = 0) buffer A { int a[]; };
void main() { a[0] = 100 / DIVISOR; }
