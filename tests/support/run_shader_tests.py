#!/usr/bin/env python3
"""Runs the shaders under tests/shaders as tests, each against the directives in its comments."""

import argparse
import os
import shutil
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from shader_test import Programs, test_shader
from toolchain import TestFailure, TestSkipped

ROOT = Path(__file__).resolve().parents[2]
STAGES = (
    "comp",
    "frag",
    "vert",
    "geom",
    "tesc",
    "tese",
    "mesh",
    "task",
    "rgen",
    "rint",
    "rahit",
    "rchit",
    "rmiss",
    "rcall",
)
SUFFIXES = {f".{suffix}" for suffix in (*STAGES, "spvasm", "hlsl")}
ALL_SKIPPED = 77  # the exit status that CTest shows as a skip


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filters", nargs="*", metavar="TEST", help="a shader's file, or part of a name; default: all")
    parser.add_argument("--hone", type=Path, default=ROOT / "build/hone", help="the executable under test")
    parser.add_argument("--check", type=Path, help="hone-check; default: the one beside hone")
    parser.add_argument("--no-run", action="store_true", help="run nothing on a device")
    parser.add_argument("--folder", type=Path, default=ROOT / "tests/shaders", help="where the shaders are")
    parser.add_argument("--list", action="store_true", help="print the tests' names only")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count(), help="tests to run at once")
    arguments = parser.parse_args()
    if not arguments.list and not arguments.hone.is_file():
        parser.error(f"{arguments.hone} does not exist: build it, or name another with --hone")
    return arguments


def select_tests(folder: Path, filters: list[str]) -> dict[str, Path]:
    """The shaders to run, by name."""
    tests = {text: Path(text) for text in filters if Path(text).is_file()}
    parts = [text for text in filters if text not in tests] if filters else [""]
    for path in sorted(folder.rglob("*")) if parts else []:
        name = path.relative_to(folder).as_posix()
        if path.suffix in SUFFIXES and any(part in name for part in parts):
            tests[name] = path
    return tests


def run_test(source: Path, programs: Programs) -> tuple[str, str]:
    """The verdict and its explanation. A test that fails keeps its modules."""
    scratch = Path(tempfile.mkdtemp(prefix="hone-test-"))
    outcome = ("passed", "")
    try:
        test_shader(source, programs, scratch)
    except TestSkipped as reason:
        outcome = ("skipped", str(reason))
    except TestFailure as failure:
        return "failed", f"{failure}\nthe modules are in {scratch}"
    shutil.rmtree(scratch)
    return outcome


def main() -> int:
    arguments = parse_arguments()
    tests = select_tests(arguments.folder, arguments.filters)
    if arguments.list:
        print(*tests, sep="\n")
        return 0
    if not tests:
        sys.exit(f"no test in {arguments.folder} matches")

    hone = arguments.hone.resolve()
    check = (arguments.check or hone.with_name("hone-check")).resolve()
    programs = Programs(hone, None if arguments.no_run else check)
    totals: Counter[str] = Counter()
    with ThreadPoolExecutor(arguments.jobs) as pool:
        outcomes = pool.map(lambda source: run_test(source, programs), tests.values())
        for name, (verdict, explanation) in zip(tests, outcomes, strict=True):
            totals[verdict] += 1
            if explanation:
                print(f"{verdict}: {name}", *explanation.splitlines(), sep="\n    ", flush=True)
    print(f"{totals['passed']} passed, {totals['failed']} failed, {totals['skipped']} skipped")
    if totals["failed"]:
        return 1
    return 0 if totals["passed"] else ALL_SKIPPED


if __name__ == "__main__":
    sys.exit(main())
