"""Stages that no front end writes, most of them invalid. Each links under --verify, or is refused by name."""

import toolchain
from link_case import BAD_INPUT, LinkCase

TYPES = """
    %void = OpTypeVoid; %signature = OpTypeFunction %void; %int = OpTypeInt 32 1; %float = OpTypeFloat 32
    %vec1 = OpTypeVector %float 1; %vec4 = OpTypeVector %float 4; %vec8 = OpTypeVector %float 8
    %zero = OpConstant %int 0; %one = OpConstant %int 1; %three = OpConstant %int 3
    %plane = OpTypeArray %float %one; %planes = OpTypeArray %plane %three; %floats = OpTypeArray %float %three
    %inner = OpTypeStruct %vec4 %vec4; %outer = OpTypeStruct %inner
    %thousand = OpConstant %int 1000; %table = OpTypeArray %vec4 %thousand
    %none = OpExtInst %void %debug DebugInfoNone
"""
POINTEES = ("float", "vec1", "vec4", "vec8", "plane", "planes", "floats", "outer", "table")
COPY = "%x = OpLoad %{0} %i; OpStore %o %x"


def stage(model: str, variables: str, body: str, notes: str = "") -> str:
    """`variables` is like "i Input vec4 Location 0, ...", and a semicolon ends an instruction."""
    rows = [each.split(maxsplit=3) for each in variables.split(",") if each]
    lines = [
        'OpCapability Shader; %debug = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"',
        "OpMemoryModel Logical GLSL450",
        f'OpEntryPoint {model} %main "main" {" ".join("%" + row[0] for row in rows)}',
        *(f"OpDecorate %{name} {decoration}" for name, _, _, decoration in rows),
        notes,
        TYPES,
        *(f"%{side}_{kind} = OpTypePointer {side} %{kind}" for side in ("Input", "Output") for kind in POINTEES),
        *(f"%{name} = OpVariable %{side}_{kind} {side}" for name, side, kind, _ in rows),
        f"%main = OpFunction %void None %signature; %entry = OpLabel; {body}; OpReturn; OpFunctionEnd",
    ]
    return "\n".join(lines).replace(";", "\n")


def passing(model: str, takes: str, gives: str, body: str = COPY, notes: str = "") -> str:
    return stage(model, f"i Input {takes} Location 0, o Output {gives} Location 0", body.format(takes), notes)


CLIPPING = stage(
    "Vertex",
    "i Input plane Location 0, o Output plane BuiltIn ClipDistance",
    COPY.format("plane"),
)


class OddStages(LinkCase):
    def assemble(self, **sources: str) -> None:
        if not toolchain.is_recent():
            self.skipTest("the Khronos tools are too old")
        self.stages = [self.folder / f"{name}.spv" for name in sources]
        for text, module in zip(sources.values(), self.stages, strict=True):
            source = module.with_suffix(".spvasm")
            source.write_text(text)
            toolchain.compile_shader(source, module)

    def assert_components(self, before: int, after: int) -> None:
        self.assertEqual(self.link()["counts"]["components"], {"before": before, "after": after})

    def test_a_store_to_an_input(self) -> None:
        storing = passing("Fragment", "vec4", "vec4", COPY + "; %y = OpFNegate %vec4 %x; OpStore %i %y")
        self.assemble(vert=passing("Vertex", "vec4", "vec4"), frag=storing)
        self.assert_components(4, 4)

    def test_vectors_made_of_other_lengths(self) -> None:
        for part, count, whole in (("vec4", 2, "vec8"), ("vec1", 4, "vec4")):
            with self.subTest(whole):
                body = f"%x = OpLoad %{part} %i; %y = OpCompositeConstruct %{whole}{' %x' * count}; OpStore %o %y"
                self.assemble(vert=passing("Vertex", part, whole, body), frag=passing("Fragment", whole, whole))
                self.assert_components(int(whole[-1]), int(whole[-1]))

    def test_a_nested_struct_with_falling_locations_is_not_packed(self) -> None:
        for first, second in ((5, 1), (1, 0)):
            with self.subTest(first=first):
                notes = f"OpMemberDecorate %inner 0 Location {first}; OpMemberDecorate %inner 1 Location {second}"
                self.assemble(
                    vert=passing("Vertex", "outer", "outer", notes=notes),
                    frag=passing("Fragment", "outer", "outer", notes=notes),
                )
                self.assert_components(8, 8)

    def test_an_input_with_vertices_is_no_duplicate_of_one_without(self) -> None:
        twice = "i Input float Location 0, o Output float Location 0, p Output float Location 1"
        both = "a Input float Location 0, b Input floats Location 1, o Output float Location 0"
        body = """%x = OpLoad %float %a; %second = OpAccessChain %Input_float %b %one; %y = OpLoad %float %second
            %sum = OpFAdd %float %x %y; OpStore %o %sum; OpEmitVertex"""
        self.assemble(
            vert=stage("Vertex", twice, COPY.format("float") + "; OpStore %p %x"), geom=stage("Geometry", both, body)
        )
        self.assert_components(2, 2)

    def test_a_description_that_names_two_outputs(self) -> None:
        body = "%x = OpLoad %float %i; OpStore %a %x; %y = OpExtInst %void %debug DebugValue %none %a %none %b"
        variables = "i Input float Location 0, a Output float Location 0, b Output float Location 1"
        self.assemble(vert=stage("Vertex", variables, body + "; OpStore %b %x"), frag=stage("Fragment", "", ""))
        self.assert_components(2, 0)

    def test_only_so_many_whole_stores_are_taken_apart(self) -> None:
        reading = "%first = OpAccessChain %Input_vec4 %i %zero; %x = OpLoad %vec4 %first; OpStore %o %x"
        for stores, left in ((2, 4 + 4), (200, 4 + 4000)):
            with self.subTest(stores):
                body = "%x = OpLoad %vec4 %i; %y = OpCompositeConstruct %table" + " %x" * 1000
                self.assemble(
                    vert=passing("Vertex", "vec4", "vec4"),
                    geom=passing("Geometry", "vec4", "table", body + "; OpStore %o %y; OpEmitVertex" * stores),
                    frag=passing("Fragment", "table", "vec4", reading),
                )
                self.assert_components(4 + 4000, left)

    def test_distances_for_each_vertex_in_a_fragment_stage(self) -> None:
        body = "%own = OpAccessChain %Input_float %i %one %zero; %x = OpLoad %float %own; OpStore %o %x"
        variables = "i Input planes BuiltIn ClipDistance, o Output float Location 0"
        self.assemble(vert=CLIPPING, frag=stage("Fragment", variables, body, "OpDecorate %i PerVertexKHR"))
        process = self.hone(BAD_INPUT, "link", "--emulate-clip-cull", *self.stages, "-o", self.linked)
        self.assertIn("frag.spv: ClipDistance cannot be emulated: its array of vertices", process.stderr)

    def test_a_helper_invocation_that_is_no_boolean(self) -> None:
        body = "%x = OpLoad %float %i; %slope = OpDPdx %float %x; OpStore %o %slope"
        variables = "i Input float BuiltIn HelperInvocation, o Output float Location 0"
        self.assemble(vert=CLIPPING, frag=stage("Fragment", variables, body))
        self.link("--emulate-clip-cull")
        self.assertIn("OpKill", self.text("frag"))

    def test_a_use_of_the_void_result_of_a_write_that_is_guarded(self) -> None:
        body = """%x = OpLoad %float %i; %slope = OpDPdx %float %x; %nothing = OpHitObjectIsEmptyEXT %void %x
            %lanes = OpCompositeConstruct %vec4 %slope %slope %slope %slope
            %y = OpVectorTimesScalar %vec4 %lanes %nothing; OpStore %o %y"""
        variables = "i Input float BuiltIn FragDepth, o Output vec4 Location 0"
        self.assemble(vert=CLIPPING, frag=stage("Fragment", variables, body))
        self.link("--emulate-clip-cull")
        self.assertIn("OpKill", self.text("frag"))
