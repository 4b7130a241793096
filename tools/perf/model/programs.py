"""The figures of whole programs, programs.csv: a handshake, a boot stage, and eta_T in slices.

The file has the record's columns, with a variant of the program in place of the strategy. A name
that ends in `code` or `stack` counts bytes. Each program's tool prints its figures when it is given
`--figures`, one to a line: the name, the variant, the core and the number.
"""

import os
from collections.abc import Iterator
from pathlib import Path

import costs
import recorded
from recorded import Figures, Record

FILE = recorded.HERE / "programs.csv"
TOOLS = {
    "handshake": recorded.HERE / "handshake",
    "boot": recorded.HERE.parent / "boot" / "cost.py",
    "slices": recorded.HERE / "eta_slices.py",
}
TOLERANCE = 0.03  # a handshake's keys and nonces differ from run to run


def build_command() -> Path:
    folder = costs.ROOT / "build" / "native"
    costs.run("cmake", "-S", costs.ROOT, "--preset", "native", "-B", folder)
    costs.run("cmake", "--build", folder, "--target", "limb64_command",
              "--parallel", str(os.cpu_count() or 1))
    return folder / "bin" / "limb64"


def measure(program: str) -> Record:
    arguments = [build_command()] if program == "boot" else []
    record: Record = {}
    for line in costs.run(TOOLS[program], "--figures", *arguments).decode().splitlines():
        if line.startswith(f"{program}/"):  # the rest comes from installing packages
            name, variant, core, number = line.split()
            record.setdefault((name, variant), Figures([])).cycles[core] = float(number)
    return record


def changes(old: Record, new: Record) -> Iterator[str]:
    for (name, variant), figures in new.items():
        for core, now in figures.cycles.items():
            was = old.get((name, variant), Figures([])).cycles.get(core, 0)
            if abs(now - was) > TOLERANCE * was:
                yield f"{name} of {variant} on {core} is {now:,.0f}, but the record has {was:,.0f}"
