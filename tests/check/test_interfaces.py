"""Each kind of input reaches the shader, and each kind of output is compared and named."""

from check_case import BUFFERS, CANNOT_TELL, DIFFERENT, SAME, CheckCase


class Compute(CheckCase):
    def test_names_the_value_within_a_block(self) -> None:
        text = """
        struct Light { float power; mat2x3 frame; };
        layout(binding = 3, set = 1, row_major) buffer Scene { Light lights[]; } scene;
        void main() { scene.lights[5].frame[1][2] = [[1.5|2.5]]; }
        """
        self.assert_caught(text, r"scene\.lights\[5\]\.frame\[1\]\[2\] is 2\.5, was 1\.5")

    def test_narrow_and_wide_scalars(self) -> None:
        for kind, value in ("int8_t", "-3"), ("float16_t", "0.25"), ("int64_t", "-3"), ("double", "0.25"):
            text = f"""
            #extension GL_EXT_shader_explicit_arithmetic_types : require
            layout(binding = 0) buffer Data {{ {kind} values[]; }};
            void main() {{ values[1] = {kind}([[1|{value}]]); }}
            """
            with self.subTest(kind):
                self.assert_caught(text, rf"Data\.values\[1\] is {value}, was 1 ")

    def test_reaches_code_behind_sizes_and_modes(self) -> None:
        text = """
        layout(push_constant) uniform Push { uint count, stride, mode; } p;
        void main() {
          if (p.mode != 37 || p.count < 2) return;
          float sum = 0;
          for (uint k = 0; k < min(p.count, 64); ++k) sum [[+=|-=]] a.f[k * p.stride];
          b.f[i] = sum;
        }
        """
        self.assert_caught(BUFFERS + text, r"b\.f\[0\]")

    def test_varies_specialization_constants(self) -> None:
        for declaration in "bool flag = false", "int flag = 0":
            text = f"""
            layout(constant_id = 7) const {declaration};
            void main() {{ b.u[i] = [[bool(flag)|false]] ? 1 : 2; }}
            """
            with self.subTest(declaration):
                self.assert_caught(BUFFERS + text, "is 2, was 1")

    def test_follows_buffer_addresses(self) -> None:
        text = """
        #extension GL_EXT_buffer_reference : require
        layout(buffer_reference) buffer Node;
        layout(buffer_reference) buffer Node { Node next; int value; };
        layout(push_constant) uniform Push { Node head; } p;
        void main() { p.head.value = p.head.next.next.value [[+|-]] 1; }
        """
        self.assert_caught(text, r"\(\*p\.head\)\[0\]\.value")

    def test_storage_images_and_texel_buffers(self) -> None:
        text = """
        layout(binding = 0, rgba8) uniform writeonly image2D picture;
        layout(binding = 1) uniform samplerBuffer texels;
        void main() { imageStore(picture, ivec2(3, 2), texelFetch(texels, [[0|1]])); }
        """
        self.assert_caught(text, r"picture\[2\]\[3\]\[0\]")

    def test_arrays_of_descriptors_hold_other_data(self) -> None:
        text = """
        layout(binding = 0) buffer Data { float value; } data[3];
        void main() { data[0].value = data[ [[1|2]] ].value; }
        """
        self.assert_caught(text, r"data\[0\]\.value")

    def test_forwarding_past_another_binding_shows_only_when_aliased(self) -> None:
        text = BUFFERS + "void main() { a.u[i] = 1; b.u[i] = 2; b.u[i + 32] = [[a.u[i] + 0|1]]; }"
        self.judge(SAME, text)
        self.assert_caught(text, "is 1, was 2", "--alias")
        self.judge(SAME, text.replace("buffer Source", "restrict buffer Source"), "--alias")

    def test_a_moved_binding_is_a_difference(self) -> None:
        text = "layout(binding = [[0|1]]) buffer Data { int x; } data; void main() { data.x = 1; }"
        self.judge(DIFFERENT, text, says="the output uses data")

    def test_no_output(self) -> None:
        self.judge(CANNOT_TELL, BUFFERS + "void main() { uint x = a.u[i]; }", says="no observable output")


class Vertex(CheckCase):
    def test_attributes_uniforms_and_position(self) -> None:
        text = """
        layout(location = 0) in vec3 position;
        layout(location = 2) in mat4 model;
        layout(binding = 0) uniform Camera { mat4 view; };
        void main() { gl_Position = [[view * model|model * view]] * vec4(position, 1); }
        """
        self.assert_caught(text, r"vertex\[0\]\.gl_Position\[0\]", stage="vert")

    def test_varyings(self) -> None:
        text = """
        layout(location = 1) out Block { vec2 uv; flat int ids[2]; } block;
        void main() { block.uv = vec2(1); block.ids[1] = gl_VertexIndex [[+|-]] gl_InstanceIndex; }
        """
        self.assert_caught(text, r"\.block\.ids\[1\]", stage="vert")

    def test_an_unwritten_output_may_become_anything_but_a_written_one_stays(self) -> None:
        text = "layout(location = 0) out float x; void main() { gl_Position = vec4(1); [[%s|%s]] }"
        self.judge(SAME, text % ("", "x = 1;"), stage="vert")
        self.judge(DIFFERENT, text % ("x = 1;", ""), stage="vert", says=r"\.x is")


class Fragment(CheckCase):
    def caught(self, declarations: str, statement: str, says: str = r"color\[\d+\]\[\d+\]\[\d\]") -> None:
        text = f"""
        layout(location = 0) in vec3 v;
        layout(location = 1) out vec3 color;
        {declarations}
        void main() {{ color = v; {statement}; }}
        """
        self.assert_caught(text, says, stage="frag")

    def test_varyings(self) -> None:
        self.caught("layout(location = 1) flat in ivec2 pair[2];", "color.x = pair[1].[[x|y]]")
        self.caught("layout(location = 0, component = 3) in float w;", "color.x = [[w|v.z]]")

    def test_discard_facing_and_derivatives(self) -> None:
        self.caught("", "if (v.x > 0.5) { [[discard;|]] }")
        self.caught("", "if ([[gl_FrontFacing|true]]) color.x = 0")
        self.caught("", "if ([[gl_FrontFacing|false]]) color.x = 0")
        self.caught("", "color = [[dFdx|dFdy]](v)")

    def test_depth(self) -> None:
        self.caught("", "gl_FragDepth = v.[[x|y]]", says=r"depth\[")

    def test_textures(self) -> None:
        for kind, call in [
            ("sampler2D", "textureLod(t, v.xy, [[0|1]]).x"),
            ("samplerCube", "texture(t, v.[[xyz|zyx]]).x"),
            ("usampler3D", "texelFetch(t, ivec3(1, 1, [[0|1]]), 0).x"),
            ("sampler2DArray", "texture(t, vec3(v.xy, [[0|1]])).x"),
            ("sampler2DShadow", "texture(t, vec3(v.xy, [[0.3|0.6]]))"),
            ("sampler2DMS", "texelFetch(t, ivec2(1), 2).[[x|y]]"),
        ]:
            with self.subTest(kind):
                self.caught(f"layout(binding = 0) uniform {kind} t;", f"color.x = {call}")

    def test_a_separate_sampler_compares_through_a_call(self) -> None:
        declarations = """
        layout(binding = 0) uniform texture2D t;
        layout(binding = 1) uniform sampler s;
        float shadow(texture2D image, float depth) { return texture(sampler2DShadow(image, s), vec3(v.xy, depth)); }
        """
        self.caught(declarations, "color.x = shadow(t, [[0.3|0.6]])")
