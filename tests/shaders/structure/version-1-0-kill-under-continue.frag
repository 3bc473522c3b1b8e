// A callee of the continue construct kills, which that construct itself may not.
// env: vulkan1.0
// expect: OpKill >= 1
// expect: OpTerminateInvocation == 0
#version 460
layout(location = 0) in float alpha;
layout(location = 0) out vec4 color;
float checked(float value) {
  if (value > 0.75) discard;
  return value;
}
void main() {
  float sum = 0.0;
  for (int i = 0; i < 4 && sum < 2.0; sum += checked(fract(alpha * float(++i)))) color = vec4(sum);
}
