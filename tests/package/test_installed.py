"""An installation, moved from where it was made, serves the shell, C, CMake and the Vulkan loader."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import ClassVar

import toolchain
from cli_case import HONE, CliCase

CONSUMER = Path(__file__).resolve().parent / "consumer"


class Installed(CliCase):
    prefix: ClassVar[Path]

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        folder = Path(tempfile.mkdtemp(prefix="hone-installed-"))
        cls.addClassCleanup(shutil.rmtree, folder)
        toolchain.run(["cmake", "--install", HONE.parent, "--prefix", folder / "first"])
        cls.prefix = (folder / "first").rename(folder / "moved")

    def installed(self, name: str) -> Path:
        return next(self.prefix.rglob(name))

    def assert_optimizes(self, program: Path) -> None:
        self.assertEqual(subprocess.check_output([program], input=self.module), self.optimized)
        self.assertEqual(subprocess.run([program], input=b"not a module", check=False).returncode, 1)

    def test_the_command_line(self) -> None:
        self.assertEqual(
            self.hone("in.spv", "-o-", "--validate", program=self.prefix / "bin/hone").stdout, self.optimized
        )

    def test_the_layer(self) -> None:
        application = HONE.parent / "hone-layer-application"
        if not application.exists():
            self.skipTest("the layer was not built")
        process = self.hone("run", "--verbose", str(application), stdin=self.module, program=self.prefix / "bin/hone")
        self.assert_says(process, ": optimized: ")

    def test_a_cmake_project(self) -> None:
        build = self.folder / "build"
        options = [f"-DCMAKE_PREFIX_PATH={self.prefix}", f"-DSHADERS={self.input}"]
        toolchain.run(["cmake", "-G", "Ninja", "-S", CONSUMER, "-B", build, *options])
        toolchain.run(["cmake", "--build", build])
        self.assert_optimizes(build / "with-static")
        self.assert_optimizes(build / "with-shared")
        self.assertEqual((build / "shaders/in.spv").read_bytes(), self.hone("in.spv", "-o-", "--strip-debug").stdout)
        self.assertNotIn("Optimizing", toolchain.run(["cmake", "--build", build]))

    def test_pkg_config(self) -> None:
        for mode, link in [("--shared", f"-Wl,-rpath,{self.installed('libhone.so').parent}"), ("--static", "-static")]:
            with self.subTest(mode):
                flags = toolchain.run(["pkg-config", mode, "--cflags", "--libs", self.installed("hone.pc")]).split()
                toolchain.run(["cc", CONSUMER / "main.c", "-o", self.folder / "program", link, *flags])
                self.assert_optimizes(self.folder / "program")

    def test_the_headers_need_only_c99_and_cxx20(self) -> None:
        strict = ["-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-I{self.prefix}/include"]
        for compiler, standard, header in [("cc", "c99", "hone.h"), ("c++", "c++20", "hone.hpp")]:
            with self.subTest(header):
                language = ["-x", standard[:-2], f"-std={standard}"]
                command = [compiler, *strict, *language, "-"]
                process = subprocess.run(command, input=f"#include <hone/{header}>\n".encode(), check=False)
                self.assertEqual(process.returncode, 0)

    def test_the_libraries_export_the_c_api_alone(self) -> None:
        def symbols(*arguments: str | Path) -> set[str]:
            return set(toolchain.run(["nm", "--defined-only", "--format=just-symbols", *arguments]).split())

        api = set(re.findall(r"^HONE_API [^(]*?(\w+)\(", self.installed("hone.h").read_text(), re.MULTILINE))
        self.assertIn("hone_optimize", api)
        self.assertEqual(symbols("--dynamic", self.installed("libhone.so")), api)
        if toolchain.run(["ar", "t", self.installed("libhone.a")]) == "hone.o\n":
            self.assertEqual(symbols("--extern-only", self.installed("libhone.a")), api)

    def test_the_man_page_has_every_option(self) -> None:
        page = self.installed("hone.1").read_text().replace("\\-", "-")
        terms = " ".join(re.findall(r"^\.TP\n\.B (.*)", page, re.MULTILINE))
        help_text = (self.hone("--help").stdout + self.hone("run", "--help").stdout).decode()
        options = re.findall(r"^  (-[\w-]+)", help_text, re.MULTILINE)
        self.assertIn("--dump", options)
        self.assertEqual([option for option in options if option not in terms], [])

    def test_bash_completes_options_and_subcommands(self) -> None:
        script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _hone "$1" "" ""; echo "${COMPREPLY[@]}"'
        completion = self.prefix / "share/bash-completion/completions/hone"
        for words, expected in {"--fast": "--fast-math", "ru": "run", "run --du": "--dump="}.items():
            found = toolchain.run(["bash", "-c", script, completion, os.fspath(HONE), *words.split()])
            self.assertEqual(found.split(), [expected])
