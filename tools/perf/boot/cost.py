#!/usr/bin/env python3
"""Builds the boot stage for each scheme, and prints its size, stack and modelled cycles.

It fails if a figure is more than 3% from the record, which docs/boot.md shows.
"""

import argparse
import csv
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import stages
from stages import run

TOOLS = "aarch64-linux-gnu-"
CORES = ("a53", "a72", "a76")
LOAD_ADDRESS = "0x10000000"
LENGTH = 64 << 10  # of the payload
TOLERANCE = 0.03
RECORD = stages.ROOT / "tools" / "perf" / "model" / "programs.csv"
TITLES = {"code": "Stage, bytes", "stack": "Stack, bytes", "header": "Header, {}", "mib": "MiB, {}"}

Row = dict[tuple[str, str], int]  # by a name of TITLES and a core


def link_runner(folder: Path) -> None:
    """Of the stage's own objects. The library calls the stage's memcpy there."""
    run(TOOLS + "gcc", "-O2", "-static", "-I.", "-Isdk/include", f"-I{folder}/limb64/include",
        f"-Wl,--section-start=.payload={LOAD_ADDRESS}", "-Wl,--allow-multiple-definition",
        "-o", folder / "runner", "tools/perf/boot/runner.c",
        *(path for path in folder.glob("CMakeFiles/**/memory.c.o*") if path.suffix != ".d"),
        folder / "libboot_loader.a", folder / "limb64/liblimb64.a")


def model(folder: Path, core: str, image: bytes) -> list[dict[str, float]]:
    """The cycles and stack of the whole load, and of the header alone."""
    done = subprocess.run(["tools/armcost/armcost", "--core", core, folder / "runner"], input=image,
                          cwd=stages.ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    output = done.stdout.decode(errors="replace")
    if done.returncode != 0:
        sys.exit(f"{output}cost.py: {folder.name} did not load its image")
    return [{name: float(value) for name, value in re.findall(r"(cycles|stack) +([\d.]+)", line)}
            for line in output.splitlines() if line.startswith(("load ", "header "))]


def symbol(program: Path, name: str) -> int:
    rows = map(str.split, run(TOOLS + "nm", program).decode().splitlines())
    return next(int(row[0], 16) for row in rows if row[-1] == name)


def measure(limb64: Path, stage: str, folder: Path, cores: tuple[str, ...]) -> Row:
    link_runner(folder)
    options = ["--image-version", stages.MIN_VERSION, "--load-address", LOAD_ADDRESS]
    options += [] if stage in stages.FORMAT_1 else ["--product", stages.PRODUCT]
    image = stages.sign(limb64, stages.parties(stage), bytes(LENGTH), *options)
    costs = {core: model(folder, core, image) for core in cores}

    program = folder / "bin" / "boot_raspi3.elf"
    stack = int(max(cost["stack"] for pair in costs.values() for cost in pair))
    row = {("code", CORES[0]): program.with_suffix(".img").stat().st_size,
           ("stack", CORES[0]): stack}
    reserved = symbol(program, "stack_top") - symbol(program, "stack_bottom")
    if stack > reserved * 3 // 4:
        sys.exit(f"cost.py: {stage} has less than a quarter of its stack to spare")
    for core, (load, header) in costs.items():
        per_byte = (load["cycles"] - header["cycles"]) / LENGTH
        row["header", core] = round(header["cycles"])
        row["mib", core] = round(per_byte * 2 ** 20)
    return row


def table(rows: dict[str, Row]) -> str:
    columns = list(next(iter(rows.values())))
    titles = [TITLES[name].format(core.upper()) for name, core in columns]
    lines = [f"| Keys | {' | '.join(titles)} |", "|---|" + "--:|" * len(columns)]
    lines += [f"| {stage} | {' | '.join(f'{row[c]:,}' for c in columns)} |"
              for stage, row in rows.items()]
    return "\n".join([*lines, "Cycles are modelled."])


def stale(rows: dict[str, Row], record: Path) -> Iterator[str]:
    lines = csv.DictReader(line for line in record.read_text().splitlines() if line[:1] != "#")
    recorded = {(line["workload"], line["strategy"]): line for line in lines}
    for stage, row in rows.items():
        for (name, core), value in row.items():
            was = int(recorded.get((f"boot/{name}", stage), {}).get(core) or 0)
            if abs(value - was) > TOLERANCE * was:
                yield f"{stage}: {name} on {core} is {value:,}, but the record has {was:,}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("limb64", type=Path, help="the command, such as build/native/bin/limb64")
    parser.add_argument("--builds", type=Path, help="keep the builds in this folder")
    parser.add_argument("--record", type=Path, default=RECORD, help="compare with this file")
    extent = parser.add_mutually_exclusive_group()
    extent.add_argument("--quick", action="store_true", help="fewer stages, on the Cortex-A53")
    extent.add_argument("--figures", action="store_true", help="the bare figures, for record.py")
    extent.add_argument("--stage", choices=stages.EVERY, help="only this, on the Cortex-A53")
    arguments = parser.parse_args()

    limb64 = arguments.limb64.resolve()
    names = [arguments.stage] if arguments.stage else (
        stages.QUICK if arguments.quick else stages.EVERY)
    cores = CORES[:1] if arguments.quick or arguments.stage else CORES
    with tempfile.TemporaryDirectory() as scratch:
        builds = (arguments.builds or Path(scratch)).resolve()
        with ThreadPoolExecutor(2) as pool:  # CMake configures on one core
            list(pool.map(lambda name: stages.build(limb64, name, builds / name), names))
        rows = {name: measure(limb64, name, builds / name, cores) for name in names}

    if arguments.figures:
        for stage, row in rows.items():
            for (name, core), value in row.items():
                print(f"boot/{name}", stage, core, value)
        return
    print(table(rows))
    if faults := list(stale(rows, arguments.record)):
        sys.exit("\n".join([*faults, "cost.py: the record is stale; "
                            "run tools/perf/model/record.py --update --field boot"]))


if __name__ == "__main__":
    main()
