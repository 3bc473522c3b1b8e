"""The harness must count rightly and be able to fail, or every shader test passes for nothing."""

import os
import tempfile
import unittest
from pathlib import Path

import shader_test
from census import census
from toolchain import TestFailure, TestSkipped

LOOP = """
%1 = OpString "OpLoad
%9 = OpPhi"
%2 = OpTypePointer StorageBuffer %20
%3 = OpTypePointer Function %20
%4 = OpVariable %2 StorageBuffer
%5 = OpFunction %21 None %22
%6 = OpLabel
%7 = OpVariable %3 Function
%8 = OpLoad %20 %4 Volatile|Aligned 4
OpBranch %10
%10 = OpLabel
OpLoopMerge %12 %11 None
OpBranchConditional %23 %11 %12
%12 = OpLabel
OpStore %4 %8
OpReturn
%11 = OpLabel
OpLine %1 1 1
OpStore %7 %8
OpBranch %10
OpFunctionEnd
"""

SHADER = """#version 450
layout(binding = 0) buffer Data { uint a, b; };
void main() { a = b + 1; }
"""


class Census(unittest.TestCase):
    def test_counts_words_accesses_and_loops(self) -> None:
        expected = {
            "OpLoad": 1,
            "OpPhi": 0,
            "Aligned": 1,
            "body": 9,
            "memory": 2,
            "load.StorageBuffer": 1,
            "store.Function": 1,
            "loop.body": 4,
            "loop.OpStore": 1,
            "loop.store.Function": 1,
            "loop.memory": 0,
        }
        counts = census(LOOP)
        self.assertEqual({name: counts[name] for name in expected}, expected)


class Directives(unittest.TestCase):
    def run_shader(self, comment: str, check: Path | None = None) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            source = Path(scratch, "test.comp")
            source.write_text(f"{SHADER}// {comment}\n")
            try:
                shader_test.test_shader(source, shader_test.Programs(Path(os.environ["HONE"]), check), Path(scratch))
            except TestSkipped as reason:
                self.skipTest(str(reason))

    def test_true_claims_pass(self) -> None:
        for comment in ("expect: store.StorageBuffer == 1", "expect: OpPhi == 0", "no-remark: nonsense"):
            with self.subTest(comment):
                self.run_shader(comment)

    def test_false_or_malformed_claims_fail(self) -> None:
        for comment in ("expect: OpStore == 0", "expect: OpStore = 1", "remark: nonsense", "error: anything"):
            with self.subTest(comment), self.assertRaises(TestFailure):
                self.run_shader(comment)

    def test_a_verdict_other_than_same_fails_unless_the_shader_is_not_run(self) -> None:
        with self.assertRaises(TestFailure):
            self.run_shader("", check=Path("false"))
        self.run_shader("no-run", check=Path("false"))

    def test_a_misspelt_name_is_not_known(self) -> None:
        try:
            self.assertTrue(shader_test.is_known_name("loop.load.Workgroup"))
            self.assertFalse(shader_test.is_known_name("load.Shared"))
            self.assertFalse(shader_test.is_known_name("OpLaod"))
        except TestSkipped as reason:
            self.skipTest(str(reason))
