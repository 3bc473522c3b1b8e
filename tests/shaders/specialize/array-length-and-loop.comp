#version 450
// With its length known, the array becomes values and its loops unroll.
// flags: --specialize HALF=2
// expect: SpecId == 0
// expect: OpSpecConstantOp == 0
// expect: OpLoopMerge == 0
// expect: load.Function == 0
// no-run
#extension GL_EXT_control_flow_attributes : require
layout(constant_id = 7) const int HALF = 100;
layout(binding = 0) buffer A { float a[]; };
void main() {
  float window[HALF * 2];
  [[unroll]] for (int i = 0; i < HALF * 2; ++i) window[i] = a[i];
  [[unroll]] for (int i = 0; i < HALF * 2; ++i) a[i] = window[HALF * 2 - 1 - i];
}
