"""A variant that hone makes behaves as the driver's own specialization of the original does."""

from check_case import BUFFERS, DIFFERENT, SAME, CheckCase

SHADER = (
    BUFFERS.replace("local_size_x = 4", "local_size_x_id = 0")
    + """
layout(constant_id = 1) const int TAPS = 2;
layout(constant_id = 2) const bool NEGATE = false;
layout(constant_id = 3) const float GAIN = 1;
layout(constant_id = 4) const uint OPEN = 1;
const ivec2 SIZES = ivec2(TAPS * 2 - 1, -TAPS % 4);
shared uint row[gl_WorkGroupSize.x];
void main() {
  uint window[SIZES.x];
  for (int tap = 0; tap < window.length(); ++tap) window[tap] = a.u[(i + tap) % 64] >> (TAPS + OPEN & 7);
  row[gl_LocalInvocationIndex] = window[a.u[0] % SIZES.x];
  barrier();
  b.u[i % 64] = row[gl_WorkGroupSize.x - 1 - gl_LocalInvocationIndex] + SIZES.yx.x;
  b.f[i] = (NEGATE ? -GAIN : GAIN) * a.f[i];
}
"""
)


class Variants(CheckCase):
    def test_some_constants_or_all(self) -> None:
        module, _ = self.compile_pair(SHADER)
        chosen = ["--specialize=0=4", "--specialize", "TAPS=3", "--specialize=NEGATE=true", "--specialize=3=0.25"]
        for flags in chosen[:1], chosen[1:], [*chosen, "--freeze-spec-const"]:
            self.check(SAME, "--seeds=12", *flags, module, says=r"same: 12 runs")

    def test_a_constant_that_is_baked_in_unasked_is_caught(self) -> None:
        self.judge(DIFFERENT, SHADER.replace("layout(constant_id = 2)", "[[layout(constant_id = 2)|]]"), "--seeds=12")
