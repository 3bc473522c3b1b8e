"""SPIRV-Cross translates hone's output for the examples, and glslang compiles the text."""

import unittest
from pathlib import Path

import toolchain
from cli_case import CliCase

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


class SpirvCrossTest(CliCase):
    def translate(self, source: Path, level: str) -> None:
        text = self.folder / source.name
        toolchain.compile_shader(source, self.input, "vulkan1.1")
        self.hone(level, "in.spv", "-o", "out.spv")
        toolchain.run(["spirv-cross", "--vulkan-semantics", self.output, "--output", text])
        toolchain.compile_shader(text, self.folder / "again.spv", "vulkan1.1")

    def test_examples_translate_to_glsl_that_compiles(self) -> None:
        sources = sorted(path for path in EXAMPLES.iterdir() if path.suffix in {".comp", ".frag", ".vert"})
        self.assertTrue(sources)
        try:
            for source in sources:
                for level in ("-O", "-Os"):
                    self.translate(source, level)
        except toolchain.TestSkipped as reason:
            raise unittest.SkipTest(str(reason)) from reason
