"""Proves the contracts that the contracts.ini files state. docs/proofs.md has their format."""

import importlib
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import integers
import kinds
from calls import Call, Spot
from kinds import Place
from program import Program
from words import Word

sys.path.append(str(Path(__file__).resolve().parents[2] / "declare"))
from contract_files import Contracts, Kernel, read_contracts  # noqa: E402
from declarations import Library  # noqa: E402

VOCABULARY = {name: getattr(kinds, name) for name in ("words", "digits", "several", "pair")}


@dataclass(frozen=True)
class Claim:
    """That one strategy's kernel for one field keeps its contract."""

    contracts: Contracts
    strategy: str
    kernel: Kernel

    @property
    def function(self) -> str:
        return f"limb64_{self.contracts.field}_{self.strategy.replace('-', '_')}_{self.kernel.name}"


def claims(library: Library, program: Program) -> Iterator[Claim]:
    """Those of every kernel in assembly that has a contract and is in the program."""
    assembled = [s.name for s in library.strategies if s["target"] in ("aarch64", "neon")]
    for contracts in read_contracts(library):
        for strategy in assembled:
            for kernel in contracts.kernels:
                if (claim := Claim(contracts, strategy, kernel)).function in program.symbols:
                    yield claim


def begin(program: Program, claim: Claim, scope: dict[str, Any], varying: set[Spot],
          shares: str) -> Call:
    """Sets up the arguments. The first result lies over the argument `shares`, if one is named."""
    integers.begin_proof(scope["p"])
    call = Call(program, claim.function, dict(scope), varying)
    places: dict[str, Place] = {}
    for argument in claim.kernel.arguments:
        value = eval(argument.expression, scope)
        if argument.role == "is":
            places[argument.name] = Place(call.m, value)
            continue
        size = len(value) if argument.role == "holds" else value.size
        first = next(iter(call.results.values()))[1] if argument.name == shares else None
        place = places[argument.name] = Place(call.m, call.m.allocate(size, first and first.at))
        if argument.role == "holds":
            place.store(Word(8 * size, int.from_bytes(value, "little")))
        call.scope[argument.name] = value.assume(place) if "in" in argument.role else value
        if "out" in argument.role:
            call.results[argument.name] = (value, place)
    for number, place in enumerate(places.values()):
        call.m.set(f"x{number}", Word(64, place.at))
    return call


def prove_case(call: Call, kernel: Kernel) -> None:
    if kernel.proof:
        module, _, function = kernel.proof.partition(".")
        getattr(importlib.import_module(module), function)(call)
        return
    results = call.finish()
    for name, formula in kernel.equations:
        wanted = eval(formula, call.scope)
        both = [results[name], wanted] if isinstance(results[name], list) else [[results[name]],
                                                                                [wanted]]
        for found, part in zip(*both, strict=True):
            call.require_equal(name, found, part)


def prove(program: Program, claim: Claim) -> None:
    """Raises Unproved unless the claim holds."""
    scope = claim.contracts.scope(claim.strategy, VOCABULARY)
    cases = [(scope | case, shares) for case in eval(claim.kernel.cases, scope)
             for shares in ["", *claim.kernel.overwrites]]
    varying: set[Spot] = set()
    proved = 0
    while proved < len(cases):
        before = len(varying)
        prove_case(begin(program, claim, cases[proved][0], varying, cases[proved][1]), claim.kernel)
        proved = proved + 1 if len(varying) == before else 0
