#version 450
// flags: --specialize 0=1
// error: the array's length is less than 1
layout(constant_id = 0) const int COUNT = 4;
shared float between[COUNT - 2];
void main() { between[0] = 1; }
