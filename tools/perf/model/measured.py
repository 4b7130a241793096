"""What `limb64 compare` measured on a board, from its JSON or CSV."""

import csv
import io
import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from costs import ModelError

# As in tools/cli/results/stats.h.
MIN_SAMPLES = 3
MIN_LEAD = 0.01


@dataclass(frozen=True)
class Sample:
    median: float
    doubt: float  # the median's uncertainty

    def beats(self, other: "Sample") -> bool:
        lead = other.median - self.median
        return lead >= MIN_LEAD * other.median and lead > self.doubt + other.doubt


def added(samples: Iterable[Sample]) -> Sample:
    parts = list(samples)
    return Sample(sum(s.median for s in parts), sum(s.doubt for s in parts))


@dataclass
class Core:
    """One kind of core in one run. Figures with too few samples are left out."""

    board: str
    name: str
    unit: str
    version: str
    compiler: str
    architecture: str
    emulator: str
    warnings: list[str]  # their codes
    workloads: dict[str, dict[str, Sample]] = field(default_factory=dict)  # then by strategy


def printable(text: object) -> str:
    return "".join(c if c.isprintable() else " " for c in str(text or ""))


def new_core(keys: Mapping[str, Any], warnings: Iterable[str]) -> Core:
    if int(keys["format_version"]) != 1:
        raise ModelError(f"format_version {int(keys['format_version'])} needs a newer limb64")
    if keys["unit"] not in ("cycles", "ns"):
        raise ValueError("the unit is neither cycles nor ns")
    board, name, unit, version, compiler, architecture, emulator = (
        printable(keys[key]) for key in
        ("board", "core", "unit", "version", "compiler", "architecture", "emulator"))
    return Core(board, name, unit, version, compiler, architecture, emulator,
                [printable(code) for code in warnings])


def add_figure(core: Core, workload: str, keys: Mapping[str, Any]) -> None:
    q1, median, q3 = (float(keys[key]) for key in ("q1", "median", "q3"))
    if not 0 < q1 <= median <= q3 < math.inf:
        raise ValueError(f"the figures of {printable(workload)} are not positive and in order")
    samples = int(keys["samples"])
    if samples >= MIN_SAMPLES:
        core.workloads.setdefault(workload, {})[printable(keys["strategy"])] = Sample(
            median, 1.58 * (q3 - q1) / math.sqrt(samples))


def from_json(text: str) -> list[Core]:
    run = json.loads(text)
    if run["format"] != "limb64-results":
        raise ValueError(f"its format is '{printable(run['format'])}'")
    cores = []
    for keys in run["cores"]:
        cores.append(new_core({**run, **keys}, (warning["code"] for warning in keys["warnings"])))
        for row in keys["workloads"]:
            for entry in row["strategies"]:
                add_figure(cores[-1], row["workload"], entry)
    return cores


def from_csv(text: str) -> list[Core]:
    cores: dict[tuple[str | None, ...], Core] = {}
    for line in csv.DictReader(io.StringIO(text), restval=""):
        key = tuple(line.get(name) for name in ("core_number", "board", "core", "date"))
        if key not in cores:
            cores[key] = new_core(line, line["warnings"].split())
        add_figure(cores[key], line["workload"], line)
    return list(cores.values())


def read(path: Path) -> list[Core]:
    """Takes files as limb64 writes them. The command's own reader knows every other form."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        cores = from_json(text) if text.lstrip().startswith("{") else from_csv(text)
        if not cores:
            raise ValueError("it has no figures")
        return cores
    except ModelError as error:
        raise ModelError(f"{path}: {error}") from error
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError, csv.Error) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise ModelError(f"{path} is not as `limb64 compare --output` writes it: {cause}. If it "
                         "was saved again, `limb64 report --csv` restores it.") from error
