"""What the command line's tests share: a scratch folder with a module in it, and a way to run hone there."""

import os
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import IO, ClassVar

import toolchain

HONE = Path(os.environ["HONE"]).resolve()

SOURCE = """#version 450
layout(binding = 0) buffer Data { uint values[]; } data;
uint twice(uint x) { return x + x; }
void main() {
  data.values[0] = twice(data.values[1]);
  data.values[2] = data.values[0];
}
"""


def compile_text(text: str, suffix: str = ".comp") -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        source, module = Path(folder, f"shader{suffix}"), Path(folder, "shader.spv")
        source.write_text(text)
        try:
            toolchain.compile_shader(source, module)
        except toolchain.TestSkipped as reason:
            raise unittest.SkipTest(str(reason)) from reason
        return module.read_bytes()


class CliCase(unittest.TestCase):
    """Each test starts in an empty folder, but for in.spv."""

    module: ClassVar[bytes]
    optimized: ClassVar[bytes]

    @classmethod
    def setUpClass(cls) -> None:
        cls.module = compile_text(SOURCE)
        cls.optimized = subprocess.check_output([HONE, "-", "-o", "-"], input=cls.module)

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="hone-cli-"))
        self.addCleanup(shutil.rmtree, self.folder)
        self.input = self.folder / "in.spv"
        self.output = self.folder / "out.spv"
        self.input.write_bytes(self.module)

    def hone(
        self,
        *arguments: str,
        status: int = 0,
        stdin: bytes = b"",
        stdout: int | IO[bytes] = subprocess.PIPE,
        in_child: Callable[[], None] | None = None,
        program: Path = HONE,
    ) -> subprocess.CompletedProcess[bytes]:
        """Runs hone in the folder, and checks its exit status."""
        process = subprocess.run(
            [program, *arguments],
            cwd=self.folder,
            input=stdin,
            stdout=stdout,
            stderr=subprocess.PIPE,
            preexec_fn=in_child,
            timeout=toolchain.TIMEOUT_SECONDS,
            check=False,
        )
        self.assertEqual(process.returncode, status, process.stderr)
        return process

    def assert_says(self, process: subprocess.CompletedProcess[bytes], *parts: str) -> None:
        for part in parts:
            self.assertIn(part, process.stderr.decode(errors="replace"))

    def assert_files(self, *names: str) -> None:
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), sorted(names))
