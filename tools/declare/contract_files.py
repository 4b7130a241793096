"""Reads the contracts.ini files, which state the kernels' contracts. See docs/proofs.md."""

import contextlib
import functools
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ranges
from declarations import Library, Mistake, read_ini

ROLES = ("in", "out", "inout", "is", "holds", "scratch")


@dataclass(frozen=True)
class Argument:
    name: str
    role: str
    expression: str


@dataclass(frozen=True)
class Kernel:
    name: str
    about: str
    arguments: list[Argument]
    equations: list[tuple[str, str]]  # a result, and the formula that it is congruent to
    modulus: str  # of those equations; 0 if they hold for the integers
    overwrites: list[tuple[str, str]]  # a result, and an argument over which it may lie
    needs: str  # a condition on the magnitudes
    cases: str  # an expression for a list of dicts, each with values for some further names
    proof: str  # for a kernel with a loop, the function that takes it step by step
    unproved: str  # the condition under which the method does not reach it

    @property
    def magnitudes(self) -> list[str]:
        """An operand x has a magnitude of its own if its kind mentions mx."""
        return [f"m{x.name}" for x in self.arguments if re.search(rf"\bm{x.name}\b", x.expression)]


@dataclass(frozen=True)
class Contracts:
    """One file, as it applies to one field."""

    path: str
    family: str  # or the one field that it is for
    field: str
    parameters: dict[str, int | str]  # from the field's declaration
    definitions: dict[str, str]
    kinds: dict[str, dict[str, str]]  # by their titles, which may have parameters
    kernels: list[Kernel]

    def scope(self, strategy: str, vocabulary: dict[str, Any],
              *tolerated: type[Exception]) -> dict[str, Any]:
        """The value of each name that an expression of the file may use."""
        names: dict[str, Any] = {"strategy": strategy, **vocabulary, **self.parameters}
        for name, expression in self.definitions.items():
            with contextlib.suppress(*tolerated):
                names[name] = eval(f"({expression})", names)
        for title, keys in self.kinds.items():
            name, has_parameters, parameters = title.rstrip(")").partition("(")
            start = f"lambda {parameters}: " if has_parameters else ""
            with contextlib.suppress(*tolerated):
                kind = eval(f"{start}({keys['is']})", names)
                names[name] = functools.cache(kind) if has_parameters else kind
        return names

    @functools.cached_property
    def plain_scopes(self) -> list[dict[str, Any]]:
        """For each strategy, the names that can be worked out without the prover."""
        return [self.scope(strategy, ranges.VOCABULARY, NameError)
                for strategy in str(self.parameters["strategies"]).split()]


def read_kernel(path: str, name: str, keys: dict[str, str]) -> Kernel:
    arguments = [Argument(*line.replace(":", " ", 1).split(None, 2))
                 for line in keys["arguments"].strip().splitlines()]
    equations = [(left.strip(), right) for line in keys.get("gives", "").strip().splitlines()
                 for left, _, right in [line.partition(" = ")]]
    results = [argument.name for argument in arguments if "out" in argument.role]
    if any(argument.role not in ROLES for argument in arguments):
        raise Mistake(f"{path}: [kernel {name}]: an argument's role is one of {', '.join(ROLES)}")
    if "proof" not in keys and [result for result, _ in equations] != results:
        raise Mistake(f"{path}: [kernel {name}]: it needs a proof, or an equation for each result")
    overwrites = [(result or results[0], operand) for line in keys.get("overwrites", "").split("\n")
                  for result, _, rest in [line.rpartition(":")] for operand in rest.split()]
    return Kernel(name, keys.get("about", ""), arguments, equations, keys.get("modulus", "p"),
                  overwrites, " ".join(keys.get("needs", "True").split()),
                  f"({keys.get('cases', '[{}]')})", keys.get("proof", ""),
                  keys.get("unproved", "False"))


def as_number(text: str) -> int | str:
    try:
        return int(text, 0)
    except ValueError:
        return text


def read_sections(file: Path, kind: str) -> dict[str, dict[str, str]]:
    sections = read_ini(file.parent, file.name)
    return {title.partition(" ")[2]: keys for title, keys in sections.items()
            if title.partition(" ")[0] == kind}


def read_names(file: Path) -> tuple[dict[str, str], dict[str, dict[str, str]]]:
    """Its definitions and its kinds, after those of the file that it includes."""
    definitions, = read_sections(file, "contracts").values()
    included = definitions.pop("includes", "")
    earlier, kinds = read_names(file.parent / included) if included else ({}, {})
    return earlier | definitions, kinds | read_sections(file, "kind")


def read_contracts(library: Library) -> list[Contracts]:
    """In the order of the fields."""
    found = []
    for file in sorted({file for folder in library.folders
                        for file in (library.root / folder).rglob("*contracts.ini")}):
        path = file.relative_to(library.root).as_posix()
        family, = read_sections(file, "contracts")
        definitions, kinds = read_names(file)
        kernels = [read_kernel(path, name, keys)
                   for name, keys in read_sections(file, "kernel").items()]
        found += [Contracts(path, family, field.name,
                            {key: as_number(text) for key, text in field.keys.items()},
                            definitions, kinds, kernels)
                  for field in library.fields
                  if field.name == family or field in library.members(family)]
    order = [field.name for field in library.fields]
    return sorted(found, key=lambda contracts: order.index(contracts.field))
