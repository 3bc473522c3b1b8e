"""The command line, folders, the pass at fault, and drivers that crash or hang."""

import subprocess

import toolchain
from check_case import BAD_INPUT, BUFFERS, CANNOT_TELL, DIFFERENT, SAME, USAGE, CheckCase

SUM = BUFFERS + "void main() { b.u[i] = a.u[i] + 1; }"
CHANGED = BUFFERS + "void main() { b.u[i] = [[1|2]]; }"
WILD = """
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
layout(buffer_reference) buffer Target { int value; };
layout(push_constant) uniform Push { Target target; uint mode; } p;
void main() { (%s ? Target(uvec2(16, 0)) : p.target).value = 7; }
"""


class OneFile(CheckCase):
    def test_optimizes_first(self) -> None:
        before, _ = self.compile_pair(SUM)
        for flags in [], ["-Os", "--fast-math"], ["--passes="]:
            self.check(SAME, "check", before, *flags, "--seeds", "3", program="hone", says="same: 3 runs")

    def test_names_the_pass_at_fault(self) -> None:
        before, _ = self.compile_pair(SUM)
        for flags, status, says in [
            ([], DIFFERENT, r"b\.u\[0\].*introduced by miscompile \(--passes=first,second,miscompile\)"),
            (["--passes=miscompile,other"], DIFFERENT, "introduced by miscompile"),
            (["--passes", "other,miscompile"], DIFFERENT, "introduced by miscompile"),
            (["--passes=other,corrupt,last"], DIFFERENT, "the output is invalid.*introduced by corrupt"),
            (["--passes=crash"], DIFFERENT, "the optimizer crashed"),
            (["--passes=other"], SAME, "same"),
        ]:
            with self.subTest(flags):
                self.check(status, *flags, before, program="hone-check-faulty", says=says)

    def test_a_mutant_is_caught(self) -> None:
        before, after = self.compile_pair(SUM)
        for seed in range(4):
            toolchain.run(["hone-mutate", before, after, str(seed)])
            self.check(DIFFERENT, before, after)


class Folders(CheckCase):
    def test_reports_each_module_in_order_and_exits_with_the_worst(self) -> None:
        folders = self.folder / "before", self.folder / "after"
        self.compile_pair(SUM, name="b/nested")
        self.check(SAME, *folders, says="1 same, 0 different")
        self.compile_pair(WILD % "p.mode >= 0", name="a")
        self.check(CANNOT_TELL, *folders, "--seeds", "2", "-j", "1", says="1 same, 0 different, 1 cannot tell")
        self.compile_pair(SUM, name="c")[1].unlink()
        self.check(BAD_INPUT, *folders, "--seeds", "2", says=r"after/c\.spv: cannot")
        self.compile_pair(CHANGED, name="d")
        self.assertRegex(
            self.check(DIFFERENT, *folders, "--seeds", "2", "-j", "3").stdout,
            r"a\.spv: cannot tell.*\n.*nested\.spv: same.*\n.*d\.spv: different.*\n"
            r"1 same, 1 different, 1 cannot tell, 1 bad",
        )

    def test_an_empty_folder_and_a_file_against_a_folder(self) -> None:
        self.check(BAD_INPUT, self.folder, says="no .spv files")
        before, _ = self.compile_pair(SUM)
        self.check(BAD_INPUT, self.folder, before, says="not a folder")
        self.check(BAD_INPUT, before, self.folder, says="directory|folder")


class Drivers(CheckCase):
    def test_a_crash_on_some_seeds_leaves_the_others(self) -> None:
        self.judge(SAME, WILD % "p.mode == 0", "--seeds", "24", says="set aside: the driver crashed")

    def test_a_crash_of_the_output_alone_is_never_same(self) -> None:
        text = WILD % "[[p.mode != p.mode|p.mode == 0]]"
        self.judge(CANNOT_TELL, text, "--seeds", "24", says="crashed.*running the output")

    def test_endless_loops_of_the_input_are_set_aside(self) -> None:
        text = """
        layout(push_constant) uniform Push { uint step; };
        void main() { for (uint k = 0; k < 8; k += min(step, 8)) atomicAdd(b.u[k], 1); }
        """
        self.judge(SAME, BUFFERS + text, says="set aside: a timeout")

    def test_an_endless_loop_of_the_output_differs_unless_the_input_may_have_it(self) -> None:
        loop = "for (uint k = 0; k < 8; k += [[uint(s == 0)|0]]) atomicAdd(b.u[k], 1);"
        text = f"{BUFFERS} void main() {{ uint s %s; {loop} }}"
        self.judge(DIFFERENT, text % "= 0", "--seeds", "1", says="the output's loops run for over")
        self.judge(CANNOT_TELL, text % "", "--seeds", "1", says="a timeout")

    def test_a_hang_of_the_output(self) -> None:
        # No invocation has enough iterations for its loops to count as endless.
        text = """
        layout(local_size_x = 1024) in;
        layout(binding = 0) buffer Target { uint u[]; };
        #define TWICE(statement) statement statement
        void main() { for (uint k = 0; k < [[1|250000]]; ++k) { TWICE(TWICE(TWICE(atomicAdd(u[k % 8], k);))) } }
        """
        self.judge(CANNOT_TELL, text, "--seeds", "1", "--timeout", "2", says="timed out")

    def test_a_missing_feature_or_stage(self) -> None:
        text = "#extension GL_ARM_shader_core_builtins : require\n" + BUFFERS + "void main() { b.u[0] = gl_CoreIDARM; }"
        self.judge(CANNOT_TELL, text, says="missing feature: CoreBuiltinsARM")
        text = "layout(points) in; layout(points, max_vertices = 1) out; void main() {}"
        self.judge(CANNOT_TELL, text, stage="geom", says="Geometry stage")

    def test_chooses_a_device(self) -> None:
        self.judge(SAME, SUM, "--device", "llvm")
        self.judge(CANNOT_TELL, SUM, "--device", "no such thing", says=r"no Vulkan device matches.*\n +0: ")


class BadInput(CheckCase):
    def test_files(self) -> None:
        before, after = self.compile_pair(SUM)
        module = before.read_bytes()
        for contents, says in (b"", "empty"), (b"#version 450", "not a SPIR-V binary"), (module[:-4], "invalid"):
            before.write_bytes(contents)
            self.check(BAD_INPUT, before, after, says=rf"shader\.spv: .*{says}")
        self.check(DIFFERENT, after, before, says="the output is invalid")
        self.check(BAD_INPUT, self.folder / "missing.spv", says=r"missing\.spv")

    def test_a_full_disk_for_verdicts_or_errors(self) -> None:
        before, _ = self.compile_pair(SUM)
        with open("/dev/full", "wb") as full:
            verdict = subprocess.run(["hone-check", "--seeds=1", before], stdout=full, stderr=full, check=False)
            usage = subprocess.run(["hone-check", "--bogus"], stderr=full, check=False)
            manual = subprocess.run(["hone-check", "--help"], stdout=full, stderr=full, check=False)
        self.assertEqual((verdict.returncode, usage.returncode, manual.returncode), (BAD_INPUT, USAGE, BAD_INPUT))

    def test_either_byte_order(self) -> None:
        before, after = self.compile_pair(SUM)
        module = before.read_bytes()
        before.write_bytes(b"".join(module[at : at + 4][::-1] for at in range(0, len(module), 4)))
        self.check(SAME, before, after)

    def test_a_huge_buffer(self) -> None:
        text = "layout(binding = 0) buffer Data { vec4 values[1 << 26]; }; void main() { values[0].x = 1; }"
        self.judge(CANNOT_TELL, text, says="larger than 64 MiB")

    def test_control_characters_in_names_are_not_printed(self) -> None:
        before, after = self.compile_pair("layout(binding = 0) buffer B { int xyz; }; void main() { xyz = [[1|2]]; }")
        before.write_bytes(before.read_bytes().replace(b"xyz", b"x\x1b\n"))
        self.check(DIFFERENT, before, after, says=r"B\.x\?\? is 2")

    def test_command_lines(self) -> None:
        for arguments in (
            [],
            ["a", "b", "c"],
            ["a", "--seeds", "0"],
            ["a", "--nope"],
            ["a", "b", "-Os"],
            ["a", "--stats"],
        ):
            with self.subTest(arguments):
                self.check(USAGE, *arguments)
        self.check(SAME, "--help", says="--alias")
