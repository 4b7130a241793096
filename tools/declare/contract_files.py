"""Reads the contracts.ini files, which state the kernels' contracts. See docs/proofs.md."""

from dataclasses import dataclass
from typing import Any

from declarations import Library, Mistake, read_ini

ROLES = ("in", "out", "inout", "is", "holds")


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
    overwrites: list[str]  # the arguments over which the first result may lie
    cases: str  # an expression for a list of dicts, each with values for some further names
    proof: str  # for a kernel with a loop, the function that takes it step by step


@dataclass(frozen=True)
class Contracts:
    """One file, as it applies to one field."""

    path: str
    field: str
    parameters: dict[str, int | str]  # from the field's declaration
    definitions: dict[str, str]
    kinds: dict[str, dict[str, str]]  # by their titles, which may have parameters
    kernels: list[Kernel]

    def scope(self, strategy: str, vocabulary: dict[str, Any]) -> dict[str, Any]:
        """The value of each name that an expression of the file may use."""
        names = {"strategy": strategy, **vocabulary, **self.parameters}
        for name, expression in self.definitions.items():
            names[name] = eval(f"({expression})", names)
        for title, keys in self.kinds.items():
            name, has_parameters, parameters = title.rstrip(")").partition("(")
            start = f"lambda {parameters}: " if has_parameters else ""
            names[name] = eval(f"{start}({keys['is']})", names)
        return names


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
    return Kernel(name, keys.get("about", ""), arguments, equations,
                  keys.get("overwrites", "").split(), f"({keys.get('cases', '[{}]')})",
                  keys.get("proof", ""))


def as_number(text: str) -> int | str:
    try:
        return int(text, 0)
    except ValueError:
        return text


def read_contracts(library: Library) -> list[Contracts]:
    """In the order of the fields."""
    found = []
    for file in sorted({file for folder in library.folders
                        for file in (library.root / folder).rglob("*contracts.ini")}):
        path = file.relative_to(library.root).as_posix()
        sections = {(kind, name): keys for title, keys in read_ini(library.root, path).items()
                    for kind, _, name in [title.partition(" ")]}
        (family, definitions), = ((name, keys) for (kind, name), keys in sections.items()
                                  if kind == "contracts")
        kinds = {name: keys for (kind, name), keys in sections.items() if kind == "kind"}
        kernels = [read_kernel(path, name, keys) for (kind, name), keys in sections.items()
                   if kind == "kernel"]
        found += [Contracts(path, field.name, {k: as_number(v) for k, v in field.keys.items()},
                            definitions, kinds, kernels)
                  for field in library.fields
                  if field.name == family or field in library.members(family)]
    order = [field.name for field in library.fields]
    return sorted(found, key=lambda contracts: order.index(contracts.field))
