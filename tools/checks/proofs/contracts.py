"""Proves the contracts that the contracts.ini files state. docs/proofs.md has their format."""

import contextlib
import importlib
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import integers
import kinds
import moduli
from calls import Call, Restart, Spot
from contract_files import Contracts, Kernel, read_contracts
from declarations import Library
from kinds import Place
from program import Program, Unproved
from words import Word

VOCABULARY = {name: getattr(kinds, name) for name in (
    "words", "digits", "summed_digits", "columns", "several", "picked", "pair",
    "complex_number", "Complex", "record", "with_square")}
VOCABULARY |= {"balanced_digits": moduli.balanced_digits, "odd_modulus": moduli.Modulus}
Overlap = tuple[str, ...]  # the arguments that are one buffer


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
            scope = contracts.scope(strategy, VOCABULARY)
            for kernel in contracts.kernels:
                claim = Claim(contracts, strategy, kernel)
                if claim.function in program.symbols and not eval(kernel.unproved, scope):
                    yield claim


def begin(program: Program, claim: Claim, scope: dict[str, Any], varying: set[Spot],
          overlap: Overlap = ()) -> Call:
    """Sets up the arguments."""
    integers.begin_proof(eval(claim.kernel.modulus, scope), scope.get("gathers", True))
    call = Call(program, claim.function, dict(scope), varying)
    places = call.places
    for number, argument in enumerate(claim.kernel.arguments):
        value = eval(argument.expression, scope)
        if argument.role == "is" and isinstance(value, kinds.Number):  # any word of that kind
            call.scope[argument.name] = value.assume(Place(call.m, 8 * number, "x"))
            continue
        if argument.role == "is":
            places[argument.name] = Place(call.m, value)
            continue
        value, after = value if isinstance(value, tuple) else (value, value)
        size = len(value) if argument.role == "holds" else value.size
        shared = [places[x].at for x in overlap if x in places and argument.name in overlap]
        place = places[argument.name] = Place(call.m, call.m.allocate(size, *shared))
        call.kinds[argument.name] = value
        if argument.role == "scratch":
            call.scratch.append(call.m.buffers[-1])
        if argument.role == "holds":
            place.store(Word(8 * size, int.from_bytes(value, "little")))
        call.scope[argument.name] = value.assume(place) if "in" in argument.role else value
        if "out" in argument.role:
            call.results[argument.name] = (after, place)
    for number, argument in enumerate(claim.kernel.arguments):
        if argument.name in places:
            call.m.set(f"x{number}", Word(64, places[argument.name].at))
    call.m.accesses.clear()
    return call


def require_formula(call: Call, name: str, found: Any, wanted: Any) -> None:
    if not isinstance(found, list):
        return call.require_equal(name, found, wanted)
    for index, parts in enumerate(zip(found, wanted, strict=True)):
        require_formula(call, f"{name}[{index}]", *parts)


def prove_case(call: Call, kernel: Kernel) -> None:
    if kernel.proof:
        module, _, function = kernel.proof.partition(".")
        getattr(importlib.import_module(module), function)(call)
    else:
        results = call.finish()
        for name, formula in kernel.equations:
            require_formula(call, name, results[name], eval(formula, call.scope))
    call.require_operands_kept()
    call.require_registers_kept()


def with_magnitudes(kernel: Kernel, scope: dict[str, Any]) -> list[dict[str, Any]]:
    """The scope with each choice of magnitudes that the kernel takes. A kind grows with its
    magnitude, so a choice is left out if a larger one promises the same results."""
    if not (names := kernel.magnitudes):
        return [scope]
    needs, results, operands = (eval(f"lambda {', '.join(names)}: ({text})", scope) for text in (
        kernel.needs, *("".join(f"{x.expression}," for x in kernel.arguments if x.role in roles)
                        for roles in (("out", "inout"), ("in", "inout")))))
    promises = {choice: results(*choice) for choice in itertools.product(
        range(scope["MAX_MAGNITUDE"] + 1), repeat=len(names)) if needs(*choice)}
    kept = {(operands(*choice), promise): choice for choice, promise in promises.items()
            if all(promises.get((*choice[:i], m + 1, *choice[i + 1:])) != promise
                   for i, m in enumerate(choice))}
    return [scope | dict(zip(names, choice)) for choice in kept.values()]


def prove(program: Program, claim: Claim) -> None:
    """Raises Unproved unless the claim holds."""
    kernel, scope = claim.kernel, claim.contracts.scope(claim.strategy, VOCABULARY)
    cases = [each for case in eval(kernel.cases, scope)
             for each in with_magnitudes(kernel, scope | case)]
    if not cases:
        raise Unproved("its contract allows no arguments")
    varying: set[Spot] = set()
    proved = 0
    while proved < len(cases):
        before = len(varying)
        with contextlib.suppress(Restart):
            prove_case(call := begin(program, claim, cases[proved], varying), kernel)
            for overlap in kernel.overwrites:
                if kernel.proof and not call.skips_no_access or call.reads_after_writing(*overlap):
                    prove_case(begin(program, claim, cases[proved], varying, overlap), kernel)
        proved = proved + 1 if len(varying) == before else 0
