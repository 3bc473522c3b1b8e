"""One shader's test: compile it, optimize it, and hold the output to the shader's own comments."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import toolchain
from census import census
from directives import Directives, parse_directives
from toolchain import TestFailure, TestSkipped

RUNNABLE_STAGES = ("GLCompute", "Vertex", "Fragment")
CANNOT_TELL = 4  # an exit status of hone-check


@dataclass(frozen=True)
class Programs:
    hone: Path
    check: Path | None  # None to run nothing on a device


def prepare_input(source: Path, directives: Directives, module: Path) -> None:
    # glslang legalizes HLSL itself unless it is told not to optimize.
    unoptimized = ["-Od"] if directives.needs_legalizing and source.suffix == ".hlsl" else []
    try:
        toolchain.compile_shader(source, module, directives.environment, [*unoptimized, *directives.compile_flags])
        if not directives.needs_legalizing and not directives.errors:
            toolchain.validate(module, directives.environment)
        elif directives.needs_legalizing and not toolchain.is_recent():
            # Older front ends leave faults that no legalizer repairs.
            toolchain.run(["spirv-val", "--before-hlsl-legalization", module])
    except TestFailure as failure:
        if toolchain.is_recent():
            raise TestFailure(f"the test's own input is wrong:\n{failure}") from failure
        raise TestSkipped("needs a newer glslang or SPIRV-Tools") from failure


def check_refusal(command: toolchain.Command, errors: list[str], output: Path) -> None:
    process = toolchain.attempt(command)
    if process.returncode != 1 or output.exists() or not all(error in process.stderr for error in errors):
        raise TestFailure(f"expected exit status 1, no output and {errors}:\n{toolchain.describe(process)}")


def is_known_name(name: str) -> bool:
    word = name.removeprefix("loop.").removeprefix("load.").removeprefix("store.")
    return word in ("body", "memory") or not word[:1].isalpha() or word in toolchain.grammar_names()


def check_counts(directives: Directives, counts: Counter[str]) -> None:
    problems = []
    for expectation in directives.expectations:
        found = counts[expectation.name]
        if not expectation.holds_for(found):
            problems.append(f"expected {expectation}, found {found}")
        elif found == 0 and not is_known_name(expectation.name) and toolchain.is_recent():
            problems.append(f"'{expectation}' cannot fail: SPIR-V has no such name")
    if problems:
        raise TestFailure("\n".join(problems))


def check_remarks(directives: Directives, remarks: str) -> None:
    problems = [f"expected a remark with '{text}'" for text in directives.remarks if text not in remarks]
    problems += [f"expected no remark with '{text}'" for text in directives.absent_remarks if text in remarks]
    if problems:
        raise TestFailure("\n".join([*problems, "the remarks are:", remarks]))


def check_behaviour(check: Path, directives: Directives, before: Path, after: Path) -> None:
    for flags in [[], ["--alias"]] if directives.alias else [[]]:
        process = toolchain.attempt([check, *flags, before, after])
        if process.returncode == CANNOT_TELL and not toolchain.is_recent():
            raise TestSkipped("needs a newer Vulkan driver to run")
        if process.returncode != 0:
            raise TestFailure(toolchain.describe(process))


def test_shader(source: Path, programs: Programs, scratch: Path) -> None:
    """Raises TestFailure or TestSkipped unless all is well. The modules are left in `scratch`."""
    directives = parse_directives(source.read_text(errors="replace"))
    before, after, round_trip = scratch / "before.spv", scratch / "after.spv", scratch / "round-trip.spv"
    prepare_input(source, directives, before)

    remarks_flag = ["--remarks"] if directives.remarks or directives.absent_remarks else []
    command: toolchain.Command = [programs.hone, "--verify", *remarks_flag, *directives.flags, before, "-o", after]
    if directives.errors:
        check_refusal(command, directives.errors, after)
        return

    if not directives.needs_legalizing:
        toolchain.run([programs.hone, "--verify", "--passes=", before, "-o", round_trip])
        toolchain.validate(round_trip, directives.environment)
    remarks = toolchain.run(command)
    toolchain.validate(after, directives.environment)
    counts = census(toolchain.disassemble(after))

    # A wrong result matters more than a count, but a missing device must not hide the counts.
    is_runnable = directives.run and not directives.needs_legalizing and any(counts[s] for s in RUNNABLE_STAGES)
    skipped = None
    if programs.check and is_runnable:
        try:
            check_behaviour(programs.check, directives, before, after)
        except TestSkipped as reason:
            skipped = reason
    check_counts(directives, counts)
    check_remarks(directives, remarks.replace(f"{before}:", ""))
    if skipped:
        raise TestSkipped(f"the output is valid and as expected, but was not run: {skipped}")
