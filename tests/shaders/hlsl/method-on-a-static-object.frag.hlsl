// The front end passes a Private pointer for a Function one.
// needs-legalizing
// compile: --auto-map-bindings --auto-map-locations
// flags: --legalize-hlsl
// expect: OpFunctionCall == 0
Texture2D first, second;
SamplerState smooth;
struct Counter {
  float total;
  void add(float amount) { total += amount; }
  void add_twice(float amount) { add(amount), add(amount); }
};
static Counter counter;
float4 main(float2 at : TEXCOORD) : SV_Target {
  counter.add_twice(at.x);
  counter.add_twice(at.y);
  return counter.total;
}
