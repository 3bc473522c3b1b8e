"""A difference that the original allows is excused, and its twin, which the original does not allow, is not."""

from check_case import BUFFERS, CANNOT_TELL, DIFFERENT, SAME, CheckCase


class Freedoms(CheckCase):
    def judge_body(self, status: int, body: str, says: str = "") -> None:
        self.judge(status, f"{BUFFERS} shared uint s; void main() {{ {body} }}", says=says)

    def test_reassociation_is_rounding(self) -> None:
        body = "float x = a.f[i], y = a.f[i + 20], z = a.f[i + 40]; precise float r = %s; b.f[i] = r;"
        self.judge_body(SAME, body % "[[(x + y) - z|x + (y - z)]]", says="up to rounding")
        self.judge_body(DIFFERENT, body % "[[(x + y) - z|(x + y) - z * 1.001]]")

    def test_rounding_grows_with_the_conditioning(self) -> None:
        body = "b.f[i] = fract(sin(a.f[i] [[/ 3.0|* 0.33333336]]) * 43758.5) + [[0.0|%s]];"
        self.judge_body(SAME, body % "0.0", says="up to rounding")
        self.judge_body(DIFFERENT, body % "50.0")

    def test_rounding_takes_no_credit_for_an_undefined_value(self) -> None:
        body = "float t[4] %s; t[a.u[i] & 1] = 0; b.f[i] = [[t[2 + a.u[i] %% 2] + fract((i + 1.0) * 123456.7)|0.5]];"
        self.judge_body(CANNOT_TELL, body % "", says="undefined values")
        self.judge_body(SAME, body % "= {0, 0, 0, 0}", says="up to rounding$")

    def test_a_copied_float_has_no_freedom(self) -> None:
        self.judge_body(DIFFERENT, "b.f[i] = uintBitsToFloat(floatBitsToUint(a.f[i]) ^ [[0|1]]);")

    def test_nan_need_not_be_kept(self) -> None:
        self.judge_body(CANNOT_TELL, "b.f[i] = [[sqrt(-1 - abs(a.f[i] + 0))|0 * a.f[i] + 7]];", says="undefined")

    def test_an_uninitialized_variable(self) -> None:
        self.judge_body(CANNOT_TELL, "uint x [[|= 9]]; b.u[i] = x;", says="undefined values")
        self.judge_body(DIFFERENT, "uint x [[|= 9]]; b.u[i] = x; b.f[i] = [[1|2]];", says=r"b\.f\[0\]")

    def test_uninitialized_workgroup_memory(self) -> None:
        text = BUFFERS + "shared float t[2][4]; void main() { %s barrier(); b.f[i] = [[t[1][3] * a.u[i]|7]]; }"
        self.judge(CANNOT_TELL, text % "", says="undefined values|a race")
        self.judge(DIFFERENT, text % "t[1][i & 3] = 0;")

    def test_an_undefined_value_that_no_filler_reveals(self) -> None:
        body = "uint n = a.u[i] & 1, x = 0x400u >> [[n + %d|n + %d]]; b.u[i] = x == 0x100 ? 1 : 0;"
        self.judge_body(SAME, body % (40, 34), says="set aside.*undefined values")
        self.judge_body(DIFFERENT, body % (8, 2))

    def test_a_shift_past_the_width(self) -> None:
        body = "b.u[i] = [[(1u << (a.u[i] & 7) + %d)|5]];"
        self.judge_body(CANNOT_TELL, body % 32, says="undefined values")
        self.judge_body(DIFFERENT, body % 24)

    def test_forwarding_a_store_that_is_out_of_bounds(self) -> None:
        body = "uint k = i + %d; a.f[k] = 3; memoryBarrier(); b.f[i] = [[a.f[k] + 0|%d]];"
        self.judge_body(CANNOT_TELL, body % (1 << 20, 3), says="undefined values")
        self.judge_body(DIFFERENT, body % (0, 4))

    def test_reading_back_a_local_store_that_is_out_of_bounds(self) -> None:
        body = "uint t[4] = uint[](1, 1, 1, 1), k = i %% 4 + %d; t[k] = 7; t[i & 1] += a.u[0] & 0; b.u[i] = [[t[k]|8]];"
        self.judge_body(CANNOT_TELL, body % 9, says="undefined values")
        self.judge_body(DIFFERENT, body % 0)

    def test_a_race_within_a_workgroup(self) -> None:
        self.judge_body(CANNOT_TELL, "s = i; memoryBarrier(); b.u[i] = [[s|i]];", says="a race")
        self.judge_body(DIFFERENT, "if (i % 4 == 3) s = i; barrier(); b.u[i] = [[s|i]];")

    def test_a_race_between_workgroups_leaves_the_runs_that_have_one(self) -> None:
        body = "if (i % 4 == 0) b.u[0] = [[gl_WorkGroupID.x|0]];"
        self.judge_body(SAME, body, says="set aside: a race")

    def test_the_number_of_workgroups_is_no_freedom(self) -> None:
        self.judge_body(DIFFERENT, "b.u[i] = gl_NumWorkGroups.x > 1 ? [[1|2]] : 0;")
