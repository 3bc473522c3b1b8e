"""--specialize: how values are read for each type, and what is refused."""

import re

import toolchain
from cli_case import CliCase, compile_text

TYPES = {
    "bool": ("true", "OpConstant %float 7", "2"),
    "int8_t": ("-128", "OpConstant %char -128", "128"),
    "uint8_t": ("255", "OpConstant %uchar 255", "256"),
    "int16_t": ("0xfffe", "OpConstant %short -2", "-32769"),
    "uint16_t": ("0x100", "OpConstant %ushort 256", "-1"),
    "int": ("+2147483647", "OpConstant %int 2147483647", "1.5"),
    "uint": ("4294967295", "OpConstant %uint 4294967295", "4294967296"),
    "int64_t": ("-9223372036854775808", "OpConstant %long -9223372036854775808", "9223372036854775808"),
    "uint64_t": ("18446744073709551615", "OpConstant %ulong 18446744073709551615", "18446744073709551616"),
    "float16_t": ("-0.1", "OpConstant %half -0x1.998p-4", "65520"),
    "float": ("0x1.8p1", "OpConstant %float 3", "0x40400000"),
    "double": ("1e300", "OpConstant %double 1.0000000000000001e+300", "1e999"),
}
NARROW_FLOATS = {
    "bfloat16_t": ("GL_EXT_bfloat16", "-3.14159", 0xC049, "1e39"),
    "floate4m3_t": ("GL_EXT_float_e4m3", "448", 0x7E, "480"),
    "floate5m2_t": ("GL_EXT_float_e5m2", "0x1p-16", 0x01, "1e-9"),
}


def shader_of(name: str, extension: str = "GL_EXT_shader_explicit_arithmetic_types") -> bytes:
    stored, value = ("float", "X ? 7 : 9") if name == "bool" else (name, "X")
    return compile_text(f"""#version 450
#extension {extension} : require
layout(constant_id = 5) const {name} X = {name}(0);
layout(binding = 0) buffer Data {{ {stored} value; }};
void main() {{ value = {value}; }}
""")


class Specialize(CliCase):
    def specialized(self, *arguments: str) -> str:
        self.hone("in.spv", "-o", "out.spv", *arguments)
        toolchain.validate(self.output)
        return toolchain.run(["spirv-dis", self.output])

    def assert_refused(self, status: int, assignment: str, *parts: str) -> None:
        self.assert_says(self.hone("in.spv", "-o", "refused.spv", "--specialize", assignment, status=status), *parts)
        self.assertFalse((self.folder / "refused.spv").exists())

    def test_every_scalar_type_takes_what_fits_and_no_more(self) -> None:
        for name, (value, expected, too_much) in TYPES.items():
            with self.subTest(name):
                self.input.write_bytes(shader_of(name))
                text = self.specialized("--specialize", f"5={value}")
                self.assertRegex(text, re.escape(expected) + "\n")
                self.assertNotIn("SpecId", text)
                self.assert_refused(1, f"X={too_much}", "in.spv", f'"{too_much}" does not fit', '"X"')

    def test_floats_that_are_not_ieee(self) -> None:
        if not toolchain.is_recent():
            self.skipTest("needs a newer glslang")
        for name, (extension, value, bits, too_much) in NARROW_FLOATS.items():
            with self.subTest(name):
                self.input.write_bytes(shader_of(name, extension))
                self.assertIn("OpSpecConstant", self.specialized("--set-spec-const-default-value", f"5:{value}"))
                self.assertRegex(
                    self.output.read_bytes(), b"(?s)\x32\0\x04\0.{8}" + re.escape(bits.to_bytes(4, "little"))
                )
                self.assert_refused(1, f"5={too_much}", "does not fit")

    def test_the_last_value_counts_by_id_or_by_name(self) -> None:
        self.input.write_bytes(shader_of("int"))
        self.assertIn("%int 22\n", self.specialized("--specialize=5=11", "--specialize=X=22"))
        self.assertIn("%int 11\n", self.specialized("--specialize=X=22", "--specialize=5=11", "-Os", "--strip-debug"))

    def test_unknown_constants_and_bad_syntax_are_errors(self) -> None:
        self.input.write_bytes(shader_of("int"))
        self.assert_refused(1, "6=1", "in.spv: the module has no specialization constant 6")
        self.assert_refused(1, "Data=1", 'no specialization constant named "Data"')
        for assignment in "5", "5=", "=1":
            self.assert_refused(2, assignment, "is not ID=VALUE")
        self.assert_refused(2, "4294967301=1", "not a 32-bit unsigned number")

    def test_spirv_opts_flags_set_and_freeze(self) -> None:
        self.input.write_bytes(shader_of("int"))
        setting = "--set-spec-const-default-value", "9:1  5:-4"
        self.assertIn("OpSpecConstant %int -4", self.specialized(*setting))
        frozen = self.specialized(*setting, "--freeze-spec-const", "--fold-spec-const-op-composite")
        self.assertIn("OpConstant %int -4", frozen)
        self.assertNotIn("Spec", frozen)
        self.assertNotIn("-4", self.specialized("--freeze-spec-const", *setting))
