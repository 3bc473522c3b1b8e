// A buffer goes through two levels of calls.
// needs-legalizing
// compile: --auto-map-bindings --auto-map-locations
// flags: --legalize-hlsl
// expect: load.StorageBuffer == 1
// expect: OpFunctionCall == 0
Texture2D first, second;
SamplerState smooth;
StructuredBuffer<float4> palette;
float4 inner(StructuredBuffer<float4> colours, uint index) { return colours[index]; }
float4 outer(StructuredBuffer<float4> colours, float2 at) { return inner(colours, uint(at.x)); }
float4 main(float2 at : TEXCOORD) : SV_Target { return outer(palette, at); }
