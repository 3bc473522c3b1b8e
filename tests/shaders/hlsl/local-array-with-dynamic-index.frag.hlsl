// These resources are no array of bindings.
// needs-legalizing
// env: vulkan1.1
// compile: --auto-map-bindings --auto-map-locations
// flags: --legalize-hlsl
// error: cannot legalize: a resource stays in a variable
Texture2D first, second;
SamplerState smooth;
float4 main(float2 at : TEXCOORD) : SV_Target {
  Texture2D layers[2];
  layers[0] = first;
  layers[1] = second;
  return layers[int(at.x)].Sample(smooth, at);
}
