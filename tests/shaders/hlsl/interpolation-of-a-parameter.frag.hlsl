// The front end interpolates a value, where SPIR-V wants the input itself.
// needs-legalizing
// compile: --auto-map-bindings --auto-map-locations
// flags: --legalize-hlsl
// expect: InterpolateAtOffset == 1
Texture2D first, second;
SamplerState smooth;
struct Inputs { float2 at : TEXCOORD; };
float4 main(Inputs inputs) : SV_Target { return first.Sample(smooth, EvaluateAttributeSnapped(inputs.at, int2(1, 2))); }
