#!/usr/bin/env python3
"""Builds the boot stage for each scheme, and prints its size, stack and modelled cycles.

It fails if a figure is more than 3% from the table in docs/boot.md.
"""

import argparse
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
TABLE = re.compile(r"(<!-- from tools/perf/boot/cost.py -->\n\n)((?:\|.*\n)*)")
COLUMNS = ("Stage, bytes", "Stack, bytes", *(f"Header, {core.upper()}" for core in CORES),
           *(f"MiB, {core.upper()}" for core in CORES))

Row = dict[str, int]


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
    """Cycles are in thousands."""
    link_runner(folder)
    options = ["--image-version", stages.MIN_VERSION, "--load-address", LOAD_ADDRESS]
    options += [] if stage in stages.FORMAT_1 else ["--product", stages.PRODUCT]
    image = stages.sign(limb64, stages.parties(stage), bytes(LENGTH), *options)
    costs = {core: model(folder, core, image) for core in cores}

    program = folder / "bin" / "boot_raspi3.elf"
    row = {"Stage, bytes": program.with_suffix(".img").stat().st_size,
           "Stack, bytes": int(max(cost["stack"] for pair in costs.values() for cost in pair))}
    reserved = symbol(program, "stack_top") - symbol(program, "stack_bottom")
    if row["Stack, bytes"] > reserved * 3 // 4:
        sys.exit(f"cost.py: {stage} has less than a quarter of its stack to spare")
    for core, (load, header) in costs.items():
        per_byte = (load["cycles"] - header["cycles"]) / LENGTH
        row[f"Header, {core.upper()}"] = round(header["cycles"] / 1000)
        row[f"MiB, {core.upper()}"] = round(per_byte * 2 ** 20 / 1000)
    return row


def title(stage: str) -> str:
    return " and ".join(f"`{scheme}`" for scheme in stage.split("+"))


def table(rows: dict[str, Row]) -> str:
    columns = [c for c in COLUMNS if all(c in row for row in rows.values())]
    lines = [f"| Keys | {' | '.join(columns)} |", "|---|" + "--:|" * len(columns)]
    lines += [f"| {title(stage)} | {' | '.join(f'{row[c]:,}' for c in columns)} |"
              for stage, row in rows.items()]
    return "\n".join([*lines, ""])


def stale(rows: dict[str, Row], text: str) -> Iterator[str]:
    lines = (line.strip("| ").split(" | ") for line in text.splitlines())
    shown = {name: dict(zip(COLUMNS, cells)) for name, *cells in lines}
    for stage, row in rows.items():
        for column, value in row.items():
            cell = shown.get(title(stage), {}).get(column, "0")
            if abs(int(cell.replace(",", "")) - value) > TOLERANCE * value:
                yield f"{stage}: \"{column}\" is {value:,}, but the page has {cell}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("limb64", type=Path, help="the command, such as build/native/bin/limb64")
    parser.add_argument("--builds", type=Path, help="keep the builds in this folder")
    parser.add_argument("--page", type=Path, default=stages.ROOT / "docs" / "boot.md")
    extent = parser.add_mutually_exclusive_group()
    extent.add_argument("--quick", action="store_true", help="fewer stages, on the Cortex-A53")
    extent.add_argument("--update", action="store_true", help="write the table afresh")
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
    print(table(rows) + "Cycles are modelled, in thousands.")

    page = arguments.page.read_text()
    found = TABLE.search(page)
    if not found:
        sys.exit(f"cost.py: {arguments.page} has no table")
    if arguments.update:
        arguments.page.write_text(page[:found.end(1)] + table(rows) + page[found.end():])
    elif faults := list(stale(rows, found[2])):
        sys.exit("\n".join([*faults, "cost.py: the table is stale; run this with --update"]))


if __name__ == "__main__":
    main()
