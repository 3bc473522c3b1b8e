// The choice is constant once the function is inlined.
// needs-legalizing
// env: vulkan1.1
// compile: --auto-map-bindings --auto-map-locations
// flags: --legalize-hlsl
// expect: OpFunctionCall == 0
// expect: OpTypeImage == 1
// expect: Binding == 2
Texture2D first, second;
SamplerState smooth;
Texture2D pick(int which) {
  if (which == 0) return first;
  return second;
}
float4 main(float2 at : TEXCOORD) : SV_Target {
  Texture2D image = pick(1);
  return image.Sample(smooth, at);
}
