#!/usr/bin/env python3
"""Optimizes compiled shaders with hone and with spirv-opt, and prints the results side by side."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

RUNS = 10
COUNTS = ("instructions", "bytes")


def best_milliseconds(command: Sequence[str | Path], output: Path) -> float:
    times = []
    for _ in range(RUNS):
        output.unlink(missing_ok=True)
        start = time.perf_counter()
        subprocess.run([*command, "-o", output], check=True)
        times.append(time.perf_counter() - start)
    return 1000 * min(times)


def count(hone: Path, module: Path) -> dict[str, int]:
    """One measure for every module, whichever tool wrote it."""
    report = json.loads(subprocess.check_output([hone, "--passes=", "--stats=json", module]))
    return {name: report["counts"][name]["before"] for name in COUNTS}


def measure(hone: Path, module: Path, scratch: Path) -> list[float]:
    peer_output, hone_output = scratch / "peer.spv", scratch / "hone.spv"
    peer_time = best_milliseconds(["spirv-opt", "-O", "--skip-validation", module], peer_output)
    hone_time = best_milliseconds([hone, module], hone_output)
    subprocess.run(["spirv-val", "--target-env", "vulkan1.3", hone_output], check=True)
    counts = [count(hone, file) for file in (module, peer_output, hone_output)]
    return [*(each[name] for name in COUNTS for each in counts), peer_time, hone_time]


def print_row(name: str, row: Sequence[float]) -> None:
    *counts, peer_time, hone_time = row
    cells = "".join(f"{value:10.0f}" for value in counts)
    print(f"{name:22}{cells}{peer_time:10.2f}{hone_time:10.2f}{peer_time / hone_time:8.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hone", type=Path, help="the executable")
    parser.add_argument("folder", type=Path, help="holds the .spv files")
    arguments = parser.parse_args()
    modules = sorted(arguments.folder.glob("*.spv"))
    if not modules:
        sys.exit(f"{arguments.folder} holds no .spv file")

    print(f"\n{'':22}{'instructions':>30}{'bytes':>30}{'milliseconds':>20}")
    print(f"{'':22}" + "".join(f"{name:>10}" for name in ("before", "spirv-opt", "hone") * 2 + ("spirv-opt", "hone")))
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for module in modules:
            rows.append(measure(arguments.hone.resolve(), module, Path(scratch)))
            print_row(module.stem, rows[-1])
    print_row("total", [sum(column) for column in zip(*rows, strict=True)])
    print(f"\nTimes are of a whole process, the best of {RUNS}, without validation. hone's outputs pass spirv-val.")


if __name__ == "__main__":
    try:
        main()
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"demo: {error}")
