// Resources travel in structs, through parameters and results.
// needs-legalizing
// compile: --auto-map-bindings --auto-map-locations
// flags: --legalize-hlsl
// expect: OpFunctionCall == 0
// expect: load.Function == 0
Texture2D first, second;
SamplerState smooth;
struct Map { Texture2D image; SamplerState how; };
struct Material { float gain; Map maps[2]; };
Material make() {
  Material material;
  material.gain = 2;
  material.maps[0].image = first;
  material.maps[1].image = second;
  material.maps[0].how = material.maps[1].how = smooth;
  return material;
}
float4 fetch(Map map, float2 at) { return map.image.Sample(map.how, at); }
float4 main(float2 at : TEXCOORD) : SV_Target {
  Material material = make();
  return fetch(material.maps[0], at) * material.gain + fetch(material.maps[1], at);
}
