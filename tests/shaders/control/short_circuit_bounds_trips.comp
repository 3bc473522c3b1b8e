// The counter bounds the loop, although its test is joined to the other by a Select.
// expect: OpLoopMerge == 0
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer B { uint n, o[4]; };
void main() {
  uint sum = n;
  [[unroll]] for (uint i = 0u; i < 3u && sum < 9u; ++i) sum += o[i];
  n = sum;
}
