// A static variable holds the resource between two calls.
// needs-legalizing
// compile: --auto-map-bindings --auto-map-locations
// flags: --legalize-hlsl
// expect: Private == 0
Texture2D first, second;
SamplerState smooth;
static Texture2D current;
void choose(Texture2D image) { current = image; }
float4 fetch(float2 at) { return current.Sample(smooth, at); }
float4 main(float2 at : TEXCOORD) : SV_Target {
  choose(first);
  float4 colour = fetch(at);
  choose(second);
  return colour + fetch(at);
}
