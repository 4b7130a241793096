#!/usr/bin/env python3
"""Prints the modelled cycles of an eta_T pairing on 1, 2, 4 and 8 cores.

Each figure is the longest slice plus the serial part. It leaves out the cost of waking threads.
"""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import costs
from costs import ModelError

PROGRAM = "limb64-model-eta"
COUNTS = (1, 2, 4, 8)

Row = tuple[str, str, str]  # field, core and strategy
Costs = dict[tuple[Row, int], tuple[int, int]]  # by row and count of slices

# The Cortex-A53 and A72 stand for the Raspberry Pi 3 and 4, which lack the 64-bit PMULL.
ROWS = [("f2_1223", "a53", "neon"), ("f2_1223", "a72", "neon"),
        ("f2_1223", "a76", "pmull"), ("f2_1223", "m1", "pmull"),
        *(("f3_509", core, "neon") for core in costs.CORES)]


def measure(program: Path, row: Row, count: int) -> tuple[int, int]:
    """The cycles of the longest slice, and of the serial part."""
    field, core, strategy = row
    output = costs.run(costs.ARMCOST, "--core", core, program, field, strategy, str(count))
    lines = [line.split() for line in output.decode().splitlines()]
    *slices, serial = (int(words[words.index("cycles") + 1]) for words in lines)
    if len(slices) != count:
        raise ModelError(f"expected {count} slices, but armcost reported {len(slices)}")
    return max(slices), serial


def measure_all(program: Path, rows: list[Row], jobs: int) -> Costs:
    with ThreadPoolExecutor(jobs) as pool:
        tasks = {(row, n): pool.submit(measure, program, row, n) for row in rows for n in COUNTS}
    return {key: task.result() for key, task in tasks.items()}


def figures(rows: list[Row], found: Costs) -> str:
    lines = []
    for row in rows:
        field, core, strategy = row
        parts = {"serial": found[row, 1][1], **{str(n): sum(found[row, n]) for n in COUNTS}}
        lines += [f"slices/{field}-{part} {strategy} {core} {n}" for part, n in parts.items()]
    return "\n".join(lines)


def table(rows: list[Row], found: Costs) -> str:
    lines = ["| Field | Core | Strategy | Serial part | 1 core | 2 | 4 | 8 |",
             "|---|---|---|" + "---:|" * 5]
    for row in rows:
        longest, serial = found[row, 1]
        alone = longest + serial
        totals = [sum(found[row, n]) for n in COUNTS[1:]]
        cells = [row[0], costs.CORES[row[1]], f"`{row[2]}`", f"{serial / 1e6:.2f}",
                 f"{alone / 1e6:.2f}", *(f"{t / 1e6:.2f} ({alone / t:.2f})" for t in totals)]
        lines.append(f"| {' | '.join(cells)} |")
    return "Millions of modelled cycles, and in brackets the speed-up.\n\n" + "\n".join(lines)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--field", choices=("f2_1223", "f3_509"), help="only this field")
    parser.add_argument("-B", "--build-dir", type=Path, default=costs.ROOT / "build" / "model",
                        metavar="DIR", help="where to build (default: build/model)")
    parser.add_argument("--figures", action="store_true", help="the bare figures, for record.py")
    args = parser.parse_args()
    jobs = os.cpu_count() or 1
    try:
        costs.require("qemu-aarch64", "cc")
        program = costs.build(args.build_dir, jobs, PROGRAM).resolve()
        rows = [row for row in ROWS if args.field in (None, row[0])]
        print((figures if args.figures else table)(rows, measure_all(program, rows, jobs)))
    except (ModelError, OSError) as error:
        print(f"eta_slices.py: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
