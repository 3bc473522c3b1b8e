"""Each option reaches the library, and a wrong command line exits with 2."""

import json
import re
import shutil
import unittest
from pathlib import Path

import toolchain
from cli_case import HONE, CliCase, compile_text

# Valid but for the binding, which Vulkan demands and hone does not check.
UNBOUND_BUFFER = """
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main" %buffer
OpExecutionMode %main LocalSize 1 1 1
OpDecorate %Block Block
OpMemberDecorate %Block 0 Offset 0
%void = OpTypeVoid
%uint = OpTypeInt 32 0
%Block = OpTypeStruct %uint
%pointer = OpTypePointer StorageBuffer %Block
%buffer = OpVariable %pointer StorageBuffer
%function = OpTypeFunction %void
%main = OpFunction %void None %function
%entry = OpLabel
%value = OpLoad %Block %buffer
OpReturn
OpFunctionEnd
"""


class Usage(CliCase):
    def test_a_wrong_command_line_says_what_is_wrong(self) -> None:
        for arguments, cause in {
            "": "no input",
            "in.spv": "no output",
            "in.spv -o": "requires an argument",
            "in.spv in.spv -o out.spv": "more than one input",
            "in.spv -o out.spv -o other.spv": "more than one output",
            "in.spv -o out.spv --frobnicate": "--frobnicate",
            "in.spv -o out.spv -O3": "-O3",
            "in.spv -o out.spv --stats=xml": "xml",
            "in.spv -o out.spv --verify=yes": "--verify",
            "in.spv -o out.spv --passes=no-such-pass": "no-such-pass",
        }.items():
            with self.subTest(arguments):
                self.assert_says(self.hone(*arguments.split(), status=2), "hone: ", cause, "--help")
                self.assert_files("in.spv")

    def test_an_empty_name_is_called_that(self) -> None:
        self.assert_says(self.hone("", "-o", "out.spv", status=2), "input's name is empty")
        self.assert_says(self.hone("in.spv", "-o", "", status=2), "output's name is empty")

    def test_options_come_in_any_order_and_end_at_two_dashes(self) -> None:
        self.input.rename(self.folder / "-in.spv")
        self.assertEqual(self.hone("-Os", "-o-", "-O", "--", "-in.spv").stdout, self.optimized)

    def test_version(self) -> None:
        self.assertRegex(self.hone("--version").stdout, rb"^hone \d+\.\d+\.\d+\n$")

    def test_the_manual_describes_every_option_in_the_help(self) -> None:
        manual = (Path(__file__).parents[2] / "docs/command-line.md").read_text()
        options = set(re.findall(r"--[a-z-]+", self.hone("--help").stdout.decode()))
        self.assertIn("--strip-debug", options)
        self.assertEqual({option for option in options if option not in manual}, set())


class Flags(CliCase):
    def assembly(self, *flags: str) -> str:
        self.hone(*flags, "in.spv", "-o", "out.spv")
        toolchain.validate(self.output)
        return toolchain.disassemble(self.output)

    def test_a_flag_decides_whether_a_word_is_in_the_output(self) -> None:
        self.input.write_bytes(
            compile_text("""#version 450
              layout(binding = 0) buffer A { float a[]; };
              layout(binding = 1) buffer B { float b[]; };
              layout(binding = 7) uniform Unused { float unused; };
              float add_zero(float x) { return x * 0.0 + b[1]; }
              void main() { a[0] = add_zero(b[0]); }""")
        )
        default = self.assembly()
        for flag, word in {
            "--no-inline": "OpFunctionCall",
            "--passes=": "OpFunctionCall",
            "--strip-debug": "OpName",
            "--strip-unused": "Binding 7",
            "--fast-math": "OpFMul",
        }.items():
            with self.subTest(flag):
                self.assertNotEqual(word in self.assembly(flag), word in default)

    def test_checks_and_reports_leave_the_output_alone(self) -> None:
        for flag in ("--verify", "--print-ir", "--remarks", "--stats", "--stats=json"):
            with self.subTest(flag):
                self.assertEqual(self.hone(flag, "in.spv", "-o", "-").stdout, self.optimized)


class Reports(CliCase):
    def test_a_report_needs_no_output(self) -> None:
        self.assertRegex(self.hone("--stats", "in.spv").stdout.decode(), rf"bytes +{len(self.module)} ")
        self.assertRegex(self.hone("--print-ir", "in.spv").stdout, rb"(?s)^; before\n.+\n; after\n.+")
        self.assertRegex(self.hone("--remarks", "in.spv").stdout, rb"in\.spv: removed: \S")
        self.assert_files("in.spv")

    def test_a_long_name_is_cut(self) -> None:
        text = "#version 450\nlayout(binding = 0) buffer B { uint a; } b;\nvoid main() { b.a = 1; b.a = 2; }"
        (self.folder / "short.spv").write_bytes(compile_text(text))
        name = "n" + "é" * 500
        assembly = toolchain.disassemble(self.folder / "short.spv").replace('"b"', f'"{name}"')
        (self.folder / "long.spv").write_bytes(compile_text(assembly, ".spvasm"))
        for flag in ("--print-ir", "--remarks"):
            with self.subTest(flag):
                shown = self.hone(flag, "long.spv").stdout.decode()
                self.assertIn(name[:128], shown)
                self.assertNotIn(name[:129], shown)

    def test_json_is_alone_on_standard_output(self) -> None:
        process = self.hone("--stats=json", "--remarks=json", "--print-ir", "in.spv")
        report = json.loads(process.stdout)
        self.assertEqual(report["file"], "in.spv")
        self.assertEqual(report["counts"]["bytes"], {"before": len(self.module), "after": len(self.optimized)})
        self.assertIn("removed", [remark["kind"] for remark in report["remarks"]])
        self.assert_says(process, "; before")

    def test_the_passes_in_the_statistics_repeat_the_run(self) -> None:
        passes = json.loads(self.hone("--stats=json", "in.spv").stdout)["passes"]
        self.assertEqual(self.hone(f"--passes={passes}", "in.spv", "-o", "-").stdout, self.optimized)

    def test_json_survives_any_name(self) -> None:
        name = 'a"\\\n\udcff.spv'
        self.input.rename(self.folder / name)
        self.assertEqual(json.loads(self.hone("--remarks=json", name).stdout)["file"], 'a"\\\n\ufffd.spv')


@unittest.skipUnless(HONE.with_name("hone-validate").exists(), "needs SPIRV-Tools")
class Validation(CliCase):
    def test_a_valid_module_passes(self) -> None:
        self.assertEqual(self.hone("--validate", "in.spv", "-o", "-").stdout, self.optimized)

    def test_an_invalid_module_is_refused(self) -> None:
        self.input.write_bytes(compile_text(UNBOUND_BUFFER, ".spvasm"))
        process = self.hone("--validate", "in.spv", "-o", "out.spv", status=1)
        self.assert_says(process, "in.spv: invalid SPIR-V", "DescriptorSet")
        self.assert_files("in.spv")

    def test_hone_does_not_take_the_blame_for_input_that_was_not_checked(self) -> None:
        used = UNBOUND_BUFFER.replace("OpReturn", "OpStore %buffer %value Volatile\nOpReturn")
        self.input.write_bytes(compile_text(used, ".spvasm"))
        process = self.hone("--validate", "--legalize-hlsl", "in.spv", "-o", "out.spv", status=1)
        self.assert_says(process, "a fault in the front end or in hone", "DescriptorSet")

    def test_an_empty_file_is_still_called_empty(self) -> None:
        self.assert_says(self.hone("--validate", "-", "-o", "out.spv", status=1), "empty")


class Siblings(CliCase):
    def setUp(self) -> None:
        super().setUp()
        self.copy = Path(shutil.copy(HONE, self.folder))

    def install(self, name: str, script: str) -> None:
        sibling = self.folder / name
        sibling.write_text(f"#!/bin/sh\n{script}\n")
        sibling.chmod(0o755)

    def test_a_missing_sibling_is_named_and_stops_only_what_needs_it(self) -> None:
        self.hone("in.spv", "-o", "-", program=self.copy)
        self.assert_says(self.hone("check", "in.spv", program=self.copy, status=1), "hone-check: not found")
        process = self.hone("--validate", "in.spv", "-o", "-", program=self.copy, status=1)
        self.assert_says(process, "hone-validate: not found")

    def test_check_hands_over_its_arguments_and_exit_status(self) -> None:
        self.install("hone-check", 'printf "[%s]" "$@"; exit 3')
        self.assertEqual(self.hone("check", "--x", "a b", program=self.copy, status=3).stdout, b"[--x][a b]")

    def test_an_invalid_output_is_not_written(self) -> None:
        self.install("hone-validate", "cmp -s - in.spv || { echo refused; exit 1; }")
        process = self.hone("--validate", "in.spv", "-o", "out.spv", program=self.copy, status=1)
        self.assert_says(process, "the output is invalid", "refused")
        self.assertFalse(self.output.exists())
