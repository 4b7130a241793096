"""SECURITY.md's table of which kernels in AArch64 assembly are proved, and which only tested."""

import re
from collections import defaultdict
from pathlib import Path

from contracts import VOCABULARY, Claim
from declarations import Library
from program import binutils

BLOCK = re.compile(r"(?<=<!-- scripts/prove --table -->\n\n)(\|.*\n)*")


def assembled_functions(archive: Path) -> set[str]:
    lines = binutils("nm", "-AP", "--defined-only", archive).splitlines()
    return {found[1] for line in lines if (found := re.search(r"\.S\.o\]: limb64_(\w+) T ", line))}


def listed(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def table(library: Library, archive: Path, claims: list[Claim]) -> str:
    """Fields and strategies that have the same entries share a row."""
    left = assembled_functions(archive)
    proved = {claim.function.removeprefix("limb64_"): claim for claim in claims}
    rows: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for field in library.fields:
        entries = defaultdict(list)
        for strategy in field.words("strategies"):
            prefix = f"{field.name}_{strategy.replace('-', '_')}_"
            kernels = sorted(name for name in left if name.startswith(prefix))
            left -= set(kernels)
            tested = [name.removeprefix(prefix) for name in kernels if name not in proved]
            if claim := next((proved[name] for name in kernels if name in proved), None):
                covers = claim.contracts.scope(strategy, VOCABULARY).get("COVERS", "")
                count = f"{'' if tested else 'All '}{len(kernels) - len(tested)}{covers}"
                entries[count, listed(tested)].append(strategy)
            elif kernels:
                entries["None", "All"].append(strategy)
        for entry, strategies in entries.items():
            rows[listed(strategies), *entry].append(field.name)

    lines = [f"| {', '.join(fields)} | {' | '.join(entry)} |" for entry, fields in
             sorted(rows.items(), key=lambda row: row[0][1] == "None")]
    return "\n".join(["| Field | Strategies | Kernels proved | Only tested |", "|---|---|---|---|",
                      *lines, f"| No field | | None | {listed(sorted(left))} |", ""])


def write_table(page: Path, text: str) -> None:
    page.write_text(BLOCK.sub(lambda _: text, page.read_text(), 1))
