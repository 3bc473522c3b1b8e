// The inner loop has no hint and unrolling makes it larger, but the array has to go.
// needs-legalizing
// env: vulkan1.1
// compile: --auto-map-bindings --auto-map-locations
// flags: --legalize-hlsl -Os
// expect: OpLoopMerge == 1
// expect: OpImageSampleImplicitLod == 3
Texture2D first, second;
SamplerState smooth;
float4 main(float2 at : TEXCOORD) : SV_Target {
  Texture2D layers[3];
  layers[0] = first;
  layers[1] = second;
  layers[2] = first;
  float4 colour = 0;
  for (int lap = 0; lap < 2; ++lap) {
    for (int i = 0; i < 3; ++i) colour += sin(layers[i].Sample(smooth, at + colour.xy)) * cos(colour);
  }
  return colour;
}
