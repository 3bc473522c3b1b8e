"""Runs the programs that the tests need: glslang, SPIRV-Tools and hone's own."""

import functools
import json
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

TIMEOUT_SECONDS = 120

Command = Sequence[str | Path]


class TestFailure(Exception):
    """A check did not hold."""


class TestSkipped(Exception):
    """A check needs a program that is missing or too old."""


def attempt(command: Command) -> subprocess.CompletedProcess[str]:
    """Runs the command, whatever its exit status."""
    try:
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except FileNotFoundError as error:
        raise TestSkipped(f"{command[0]} is not installed") from error
    except subprocess.TimeoutExpired as error:
        raise TestFailure(f"{shlex.join(map(str, command))}\ndid not end in {TIMEOUT_SECONDS} seconds") from error


def describe(process: subprocess.CompletedProcess[str]) -> str:
    command = shlex.join(map(str, process.args))
    return f"{command}\nexited with {process.returncode}\n{process.stdout}{process.stderr}".rstrip()


def run(command: Command) -> str:
    """The standard output of a command that must succeed."""
    process = attempt(command)
    if process.returncode != 0:
        raise TestFailure(describe(process))
    return process.stdout


def compile_shader(source: Path, module: Path, environment: str = "vulkan1.3", flags: Sequence[str] = ()) -> None:
    if source.suffix == ".spvasm":
        compiler = ["spirv-as"]
    elif source.suffix == ".hlsl":
        compiler = ["glslangValidator", "-V", "-D", "-e", "main"]
    else:
        compiler = ["glslangValidator", "-V"]
    run([*compiler, "--target-env", environment, *flags, source, "-o", module])


def validate(module: Path, environment: str = "vulkan1.3") -> None:
    run(["spirv-val", "--target-env", environment, "--scalar-block-layout", module])


def disassemble(module: Path) -> str:
    return run(["spirv-dis", "--raw-id", "--no-header", "--no-indent", module])


@functools.cache
def is_recent() -> bool:
    """Whether the Khronos tools know Vulkan 1.4. Older ones lack extensions that some tests use."""
    return "vulkan1.4" in run(["spirv-val", "--help"])


@functools.cache
def grammar_names() -> frozenset[str]:
    """Every opcode, extended instruction and enumerant in the SPIRV-Headers installed with the tools."""
    prefix = Path(shutil.which("spirv-val") or "spirv-val").resolve().parent.parent
    files = sorted(prefix.glob("include/spirv/unified1/*.grammar.json"))
    if not files:
        raise TestSkipped(f"SPIRV-Headers is not installed in {prefix}")
    names: set[str] = set()
    for file in files:
        grammar = json.loads(file.read_text())
        names.update(instruction["opname"] for instruction in grammar["instructions"])
        for kind in grammar.get("operand_kinds", []):
            names.update(enumerant["enumerant"] for enumerant in kind.get("enumerants", []))
    return frozenset(names)
