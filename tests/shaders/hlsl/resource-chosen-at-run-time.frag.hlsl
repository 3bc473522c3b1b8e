// No valid module says this.
// needs-legalizing
// compile: --auto-map-bindings --auto-map-locations
// flags: --legalize-hlsl
// error: cannot legalize: a resource is chosen at run time
Texture2D first, second;
SamplerState smooth;
float4 main(float2 at : TEXCOORD) : SV_Target {
  Texture2D image = first;
  if (at.x > 0) image = second;
  return image.Sample(smooth, at);
}
