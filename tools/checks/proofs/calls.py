"""One call of a kernel on the most general arguments, and induction over the steps of its loop.

A kernel's source marks the head of its loop with lines `invariant`, each of which gives a value's
name, kind and place. Each time that the code arrives there, those are checked and then replaced by
the most general values of their kinds. All else that the loop changes is forgotten.

If the invariant includes the number of steps that are `left`, what is shown of one step holds for
every step and every count. Any other loop keeps its counts and addresses as they are in the steps
that are run. That they go on likewise in the other steps is tested, and not proved."""

from collections import defaultdict
from typing import Any

import integers
from execution import run
from kinds import Kind, Place, words
from machine import RETURN_ADDRESS, STACK_TOP, Flags, Machine, known
from polynomial import Poly
from program import Program, Unproved
from words import Word

Spot = str | int  # a register, or the address of a byte
State = dict[str, Any]  # what some values stand for, by their names


class Restart(Exception):
    """The loop changes more than had been forgotten."""


class Call:
    def __init__(self, program: Program, function: str, scope: dict[str, Any],
                 varying: set[Spot]) -> None:
        """`scope` has the contract's names. `varying` collects the spots where the loop leaves
        data; a proof counts only if it finds no more of them."""
        self.m, self.function, self.scope, self.varying = Machine(program), function, scope, varying
        self.m.pc = program.symbols[function]
        self.places: dict[str, Place] = {}  # of the arguments
        self.results: dict[str, tuple[Kind, Place]] = {}
        self.kinds: dict[str, Any] = {}  # of the arguments in memory
        self.scratch: list[range] = []  # what it may write, besides its results
        self.skips_no_access = False  # a proof may vouch that its steps show every order of them
        self.first_state: dict[Spot, object] | None = None
        self.is_counted = False
        self.callers = self.callee_saved()

    def __getitem__(self, name: str) -> Any:
        return self.scope[name]

    def finish(self) -> State:
        """Runs to the return. Checks the bounds of the results, and gives what they stand for."""
        run(self.m)
        return {name: kind.check(name, place) for name, (kind, place) in self.results.items()}

    def callee_saved(self) -> dict[str, Word]:
        names = [f"x{n}" for n in range(18, 30)] + [f"d{n}" for n in range(8, 16)]
        return {name: self.m.get(name) for name in names}

    def require_registers_kept(self) -> None:
        for name, word in self.callee_saved().items():
            if word is not self.callers[name]:
                raise Unproved(f"it does not restore {name}")
        if self.m.get("sp").constant() != STACK_TOP:
            raise Unproved("it does not restore sp")

    def require_operands_kept(self) -> None:
        """It has written to no buffer but those of its results, and to its scratch."""
        results = [place.at for _, place in self.results.values()]
        for span in {span for way, span in self.m.accesses if way == "store"}:
            if any(span.start in area and area.start not in results for area in self.m.buffers
                   ) and not any(span[0] in area and span[-1] in area for area in self.scratch):
                raise Unproved("it writes to an operand")

    def reads_after_writing(self, result: str, operand: str) -> bool:
        """If not, the run would have been the same with the result over the operand."""
        lost: set[int] = set()
        distance = self.places[operand].at - self.places[result].at
        for way, span in self.m.accesses:
            if way == "store":
                lost.update(range(span.start + distance, span.stop + distance))
            elif any(self.places[operand].at in area and span.start in area
                     for area in self.m.buffers) and not lost.isdisjoint(span):
                return True
        return False

    def require_equal(self, name: str, found: Poly, wanted: Poly) -> None:
        if not (difference := integers.reduced(found - wanted)):
            return
        strays = [atom.origin for atom in difference.atoms() if atom > 0 and atom.residue is None]
        raise Unproved(f"{name} is not shown to be right" + (
            f": the last word that does not cancel arises at "
            f"{self.m.program.place(max(strays).address)}" if strays else ""))

    def require_proportional(self, name: str, found: list[Poly], wanted: list[Poly],
                             degrees: list[int] | None = None) -> None:
        """found = c^degree wanted, for one constant c that is not 0. The last has degree 1."""
        last = integers.reduced(wanted[-1])
        monomial = max(last.terms)
        c = Poly.of(integers.reduced(found[-1]).terms.get(monomial, 1)) / last.terms[monomial]
        for x, y, degree in zip(found, wanted, degrees or [1] * len(found), strict=True):
            self.require_equal(name, x, y * c ** degree)

    # ---- Loops -----------------------------------------------------------------------------------

    def invariant(self) -> dict[tuple[str, str], list[Place]]:
        """The places of each value, by its name and kind."""
        frame = known(self.m.registers["sp"], "the stack pointer")
        spaces = {"frame": Place(self.m, frame), "general": Place(self.m, 0, "x"),
                  "vectors": Place(self.m, 0, "v"),
                  "result": next(iter(self.results.values()))[1]}
        found = defaultdict(list)
        for (name, kind, space), at in self.m.program.invariants[self.function].items():
            found[name, kind].append(spaces[space] + at)
        return found

    def state(self) -> dict[Spot, object]:
        """What each spot holds: an int if that is known, and otherwise something to tell it by."""
        def held(word: Word, low: int, width: int) -> object:
            value = word.constant()
            return (word, low) if value is None else (value >> low) % (1 << width)

        return dict([*((name, held(x, 0, x.width)) for name, x in self.m.registers.items()),
                     *((at, held(x, 8 * byte, 8)) for at, (x, byte) in self.m.memory.items())])

    def to_head(self) -> State:
        """Runs to the loop's head. Checks the invariant, and gives what its values stand for."""
        run(self.m, [self.m.program.head(self.function)])
        if self.m.pc == RETURN_ADDRESS:
            raise Unproved("it returns before it comes to the head of its loop")
        if self.first_state is not None:
            first, now = self.first_state, self.state()
            changed = {spot for spot in (first.keys() | now.keys()) - self.varying
                       if now.get(spot) != first.get(spot)
                       and (self.is_counted or not isinstance(now.get(spot), int))}
            self.varying |= changed
            if changed and self.is_counted:
                raise Restart
        return {name: self.scope[kind].check(name, *places)
                for (name, kind), places in self.invariant().items()}

    def generalise(self, **kinds: Kind) -> State:
        """Assumes no more than the invariant, but with those kinds for some of its values. Gives
        what they all stand for."""
        m = self.m
        for spot in self.varying:
            if isinstance(spot, str):
                m.registers[spot] = Word(m.registers[spot].width)
            else:
                m.memory.pop(spot, None)
        m.flags = Flags()
        values = {name: kinds.get(name, self.scope[kind]).assume(*places)
                  for (name, kind), places in self.invariant().items()}
        self.first_state = self.first_state or self.state()
        return values

    def first_head(self, count: Poly) -> State:
        """Starts a loop that is to take that many steps."""
        self.is_counted, state = True, self.to_head()
        self.require_equal("the count", state["left"], count)
        return state

    def inner_step(self) -> tuple[State, State]:
        """The invariant's values before and after any step but the last."""
        before, after = self.generalise(left=words(1, least=2, below=1 << 64)), self.to_head()
        self.require_equal("the count", after["left"], before["left"] - 1)
        return before, after

    def last_step(self) -> tuple[State, State]:
        """Its values before the last step, and the results."""
        return self.generalise(left=words(1, least=1, below=2)), self.finish()

    def shorten(self, count: int, to: int) -> None:
        """Sets the loop's counter, which is known by its value."""
        for name, word in self.m.registers.items():
            if word.constant() == count and word.width == 64:
                self.m.registers[name] = Word(64, to)
        for at, (word, byte) in self.m.memory.items():
            if word.constant() == count and word.width == 64 and byte == 0:
                self.m.store(at, Word(64, to))
