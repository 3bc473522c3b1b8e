#!/usr/bin/env python3
"""Measures compute shaders after a Vulkan driver: unoptimized, from spirv-opt and from hone.

The three folders hold the same modules under the same relative paths. Each module gets a process of
hone-driver-probe to itself, since drivers crash. To count instructions without an AMD card, choose
Mesa's RADV by VK_DRIVER_FILES and set RADV_FORCE_FAMILY=navi21.
"""

import argparse
import collections
import json
import os
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

FORMS = ("unoptimized", "spirv-opt", "hone")
UNITS = {"instructions": (1, "instructions"), "kernels": (1e6, "microseconds"), "creation": (1e3, "milliseconds")}
TIMEOUT_SECONDS = 60
TOLERANCE = 1.05

Figures = list[dict[str, float]]  # by form


def probe(options: argparse.Namespace, module: Path) -> Figures | str:
    """The figures, or why there are none."""
    paths = [folder / module for folder in options.folders]
    if not all(path.exists() for path in paths):
        return "an optimizer's output is missing"
    try:
        process = subprocess.run(
            [options.probe, options.measure, options.device, *paths],
            env={**os.environ, "__GL_SHADER_DISK_CACHE": "0"},  # NVIDIA's; the probe turns Mesa's off
            capture_output=True,
            errors="replace",
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return "timed out"
    if process.returncode < 0:
        return "the driver crashed"
    if process.returncode != 0:
        return process.stderr.strip().rpartition("\n")[2].removeprefix(f"{paths[0]}: ")
    return [json.loads(line) for line in process.stdout.splitlines()]


def print_totals(results: dict[Path, Figures], figure: str) -> None:
    scale, unit = UNITS[figure]
    print(f"\n{figure:14}{unit:>14}{'ratio':>8}{'geometric mean':>16}")
    rows = [[form[figure] for form in figures] for figures in results.values()]
    for index, name in enumerate(FORMS):
        total = sum(row[index] for row in rows)
        mean = statistics.geometric_mean(row[index] / row[0] for row in rows)
        print(f"{name:14}{total * scale:14.0f}{total / sum(row[0] for row in rows):8.3f}{mean:16.3f}")


def print_regressions(results: dict[Path, Figures], figure: str) -> None:
    scale, _ = UNITS[figure]
    for index, name in enumerate(FORMS[1:], 1):
        ratios = {module: figures[index][figure] / figures[0][figure] for module, figures in results.items()}
        worse = sorted((module for module in ratios if ratios[module] > TOLERANCE), key=lambda at: -ratios[at])
        print(f"\n{name} is over {TOLERANCE} times unoptimized in {len(worse)} modules")
        for module in worse:
            print(f"{ratios[module]:6.3f}", *(f"{form[figure] * scale:9.1f}" for form in results[module]), module)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["instructions", "kernels"])
    parser.add_argument("folders", nargs=len(FORMS), type=Path, metavar="FOLDER", help=", ".join(FORMS))
    parser.add_argument("--probe", type=Path, default=Path("build/hone-driver-probe"))
    parser.add_argument("--device", default="0", help="an index, or a part of a name")
    parser.add_argument("--jobs", type=int, default=1, help="modules to measure at once")
    parser.add_argument("--json", type=Path, help="write each module's figures to this file")
    options = parser.parse_args()
    if not options.probe.is_file():
        parser.error(f"{options.probe} is missing; build the target hone-driver-probe")
    options.probe = options.probe.resolve()

    modules = sorted(path.relative_to(options.folders[0]) for path in options.folders[0].rglob("*.spv"))
    with ThreadPoolExecutor(options.jobs) as pool:
        outcomes = dict(zip(modules, pool.map(lambda module: probe(options, module), modules), strict=True))
    if options.json:
        options.json.write_text(json.dumps({str(module): outcome for module, outcome in outcomes.items()}))
    results = {module: outcome for module, outcome in outcomes.items() if not isinstance(outcome, str)}
    print(f"Measured {len(results)} of {len(modules)} modules")
    for reason, count in collections.Counter(at for at in outcomes.values() if isinstance(at, str)).most_common():
        print(f"{count:6} left out: {reason}")
    if not results:
        return 1
    print_totals(results, "creation")
    print_totals(results, options.measure)
    print_regressions(results, options.measure)
    return 0


if __name__ == "__main__":
    sys.exit(main())
