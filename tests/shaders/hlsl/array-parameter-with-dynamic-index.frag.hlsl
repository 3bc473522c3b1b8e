// The copy of an array of resources is indexed at run time, so the original is instead.
// needs-legalizing
// compile: --auto-map-bindings --auto-map-locations
// flags: --legalize-hlsl
// expect: load.Function == 0
Texture2D first, second;
SamplerState smooth;
Texture2D layers[4];
cbuffer Choice { int layer; };
float4 fetch(Texture2D images[4], float2 at) { return images[layer].Sample(smooth, at); }
float4 main(float2 at : TEXCOORD) : SV_Target { return fetch(layers, at); }
