"""Writes a contracts.ini as a comment, in the header that declares its kernels."""

import re
import textwrap
from collections import defaultdict
from pathlib import Path

from contract_files import Contracts, Kernel, read_sections


def marker(file: Path) -> str:
    return f"/* The contracts. scripts/generate writes this comment from {file.name}.\n"


def header_of(file: Path) -> Path | None:
    """The header beside it that has a comment which begins with the marker."""
    return next((path for path in sorted(file.parent.glob("*.h"))
                 if marker(file) in path.read_text()), None)


def listed(items: list[str], last: str) -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def table(title: str, rows: dict[str, list[str]]) -> list[str]:
    """Each row has a name and some paragraphs. Lines break neither in brackets nor at a sign."""
    width = max(map(len, rows), default=0) + 4
    lines = ["", title] if rows else []
    for name, paragraphs in rows.items():
        for index, text in enumerate(paragraphs):
            text = re.sub(r"\([^()]*\)| [<>=]?= |: ", lambda m: m[0].replace(" ", "\0"), text)
            lines += textwrap.wrap(text, 94, subsequent_indent=" " * width, break_on_hyphens=False,
                                   initial_indent=f"  {'' if index else name}".ljust(width))
    return [line.replace("\0", " ") for line in lines]


def describe(kernel: Kernel) -> list[str]:
    formulas = listed([" = ".join(equation) for equation in kernel.equations] or [""], "and")
    formulas += ", as integers" if kernel.modulus == "0" else ""
    sentences = [" ".join(kernel.about.split()) or formulas]
    operands = defaultdict(list)
    for result, operand in kernel.overwrites:
        operands[result].append(operand)
    sentences += [f"{result} may be {listed(names, 'or')}" for result, names in operands.items()]
    arguments = [f"{x.name}: {x.expression}" if x.role not in ("is", "holds") else x.name
                 for x in kernel.arguments]
    arguments = [re.sub(r"^(\w+: \w+\(\w+\)), ", r"\1, later ", text) for text in arguments]
    return [". ".join(sentences) + ".", "; ".join(arguments),
            *([f"needs {kernel.needs}"] if kernel.needs != "True" else [])]


def small_numbers(family: list[Contracts], name: str) -> list[str]:
    """Its value for each field, if that is a small number whatever the strategy."""
    fields = defaultdict(list)
    for contracts in family:
        first, *others = (scope.get(name) for scope in contracts.plain_scopes)
        if not isinstance(first, int) or first >= 1 << 16 or any(x != first for x in others):
            return []
        fields[str(first).lower()].append(contracts.field)
    return ["; ".join(value + f" for {listed(names, 'and')}" * (len(fields) > 1)
                      for value, names in fields.items())]


def with_comment(header: Path, file: Path, family: list[Contracts]) -> str:
    """The text of the header. Kinds with no `about` are private to a strategy."""
    kinds = {title: [" ".join(keys["about"].split())]
             for title, keys in read_sections(file, "kind").items() if "about" in keys}
    lines = table("Kinds of value:", kinds) + table(
        "Kernels, with their arguments in order:",
        {kernel.name: describe(kernel) for kernel in family[0].kernels})
    mentioned = re.findall(r"\b[A-Z_]{2,}\b", " ".join(lines))
    definitions, = read_sections(file, "contracts").values()
    lines += table("Numbers:", {name: values for name in definitions
                                if name in mentioned and (values := small_numbers(family, name))})
    before, start, rest = header.read_text().partition(marker(file))
    body = "\n".join(f" * {line}".rstrip() for line in lines)
    return before + start + body + " */" + rest.partition("*/")[2]
