// compile: -fhlsl_functionality1 --auto-map-bindings --auto-map-locations
// flags: --strip-reflect
// expect: OpDecorateString == 0
// expect: OpExtension == 0
// no-run
float4 main(float4 colour : COLOR) : SV_Target { return colour; }
