"""The subroutines of karatsuba-comba for a modulus that is data, each with a contract of its own.

A subroutine is proved once for each size, on any operands. Where it is called, its contract takes
the place of its code. So the signs of one level of Karatsuba never meet those of another."""

import functools
import itertools
from collections.abc import Callable
from dataclasses import dataclass

import integers
from calls import Call
from execution import run
from integers import Integer, as_limb, equate, unknown
from kinds import Place, words
from machine import STACK_TOP, Flags, Machine, known
from moduli import WORDS, Modulus, set_up
from polynomial import Poly
from program import Program, Unproved
from unfolding import unfolded
from words import Word

BLOCK = 64  # bytes
LEVELS = range(5)
KEPT = ["sp", "x18", "x29", *(f"v{number}" for number in range(32))]


def number(m: Machine, area: range) -> Integer:
    kind = words(len(area) // 8, below=1 << 8 * len(area))
    return as_limb(kind.total(kind.read(Place(m, area.start))))


def fill(m: Machine, area: range) -> None:
    """With any words."""
    for address in area[::8]:
        m.store(address, Word(64, unknown(0, 2**64 - 1)))


def scratch_size(operation: str, size: int) -> int:
    """A level keeps one product of its parts, and the level below works after that."""
    if size == BLOCK:
        return 0
    blocks = size // BLOCK
    part = BLOCK * (1 if operation == "reduce" and blocks % 2 else (blocks + 1) // 2)
    return 2 * part + scratch_size("product", part)


@dataclass(frozen=True)
class Subroutine:
    """Its arguments are out, in_a, in_b, the size of an operand, and scratch. It keeps the
    registers in KEPT. With Y = 2^(8 size), and m' the modulus in_b modulo Y:

    product   out = in_a in_b
    square    out = in_a^2
    reduce    in_a Y = t + q m', where out holds t before the call and q after it"""

    prefix: str
    operation: str
    level: int
    size: int
    modulus: Modulus | None  # of a reduction

    @property
    def name(self) -> str:
        return f"{self.prefix}_{self.operation}_{self.level}"

    def areas(self, m: Machine) -> tuple[list[range], list[range]]:
        """Those of its factors or its modulus, and those that it writes: results, then scratch."""
        def at(register: int, size: int) -> range:
            start = known(m.get(f"x{register}"), "an address")
            return range(start, start + size)

        scratch = at(4, scratch_size(self.operation, self.size))
        if self.modulus:
            return [at(2, self.modulus.size)], [at(0, self.size), at(1, self.size), scratch]
        factors = [at(1, self.size), at(2 if self.operation == "product" else 1, self.size)]
        return factors, [at(0, 2 * self.size), scratch]

    def equation(self, m: Machine) -> Callable[[], tuple[Poly, Poly]]:
        """Reads the operands. What it returns gives both sides, once the results are there."""
        read, written = self.areas(m)
        if not self.modulus:
            product = number(m, read[0]) * number(m, read[1])
            return lambda: (number(m, written[0]).poly, product.poly)
        t, low_m = number(m, written[0]), number(m, read[0][WORDS:][:self.size])

        def sides() -> tuple[Poly, Poly]:
            total = t + number(m, written[0]) * low_m
            return number(m, written[1]).poly * (1 << 8 * self.size), total.poly
        return sides

    def prove(self, program: Program) -> None:
        integers.begin_proof(0)
        call = Call(program, self.name, {}, set())
        m = call.m
        starts = [0x1000_0000 + 0x10_0000 * i for i in range(4)]
        for register, start in zip(("x0", "x1", "x2", "x4"), starts):
            if register != "x2" or self.operation != "square":
                m.set(register, Word(64, start))
        if self.level:
            m.set("x3", Word(64, self.size))
        read, written = self.areas(m)
        m.buffers = read + written
        for area in written[:1] if self.modulus else read:
            fill(m, area)
        if self.modulus:
            self.modulus.assume(Place(m, starts[2]))
            set_up(self.modulus, Place(m, starts[2]), f"{self.prefix}_setup")
        m.accesses.clear()
        call.scratch = written
        use_summaries(m, self.prefix, self.modulus, starts[2])
        del m.summaries[m.pc]

        sides, before = self.equation(m), dict(m.registers)
        run(m)
        found, wanted = sides()
        call.require_equal(f"the result of {self.name}", unfolded(found - wanted), Poly())
        call.require_operands_kept()
        if m.get("sp").constant() != STACK_TOP or any(
                m.registers[name] is not before[name] for name in KEPT if name != "sp"):
            raise Unproved(f"{self.name} changes a register that it should keep")

    def summarise(self, m: Machine) -> None:
        """Does what a call may do at most, and assumes the equation."""
        read, written = self.areas(m)
        for first, second in (*itertools.combinations(written, 2),
                              *itertools.product(read, written)):
            if max(first.start, second.start) < min(first.stop, second.stop):
                raise Unproved("its arguments overlap")
        if not all(m.may_use(area.start, len(area)) for area in read):
            raise Unproved("it reads outside its buffers")
        sides = self.equation(m)
        for area in written:
            fill(m, area)
        equate(*sides())
        m.accesses += [("load", area) for area in read]  # it may read them until it returns

        m.next_pc = known(m.get("x30"), "the return address")
        stack = known(m.get("sp"), "the stack pointer")
        m.registers = {name: word if name in KEPT else Word(word.width)
                       for name, word in m.registers.items()}
        m.flags = Flags()
        m.memory = {at: byte for at, byte in m.memory.items() if not STACK_TOP // 2 < at < stack}


@functools.cache
def prove_once(subroutine: Subroutine, program: Program, image: bytes) -> None:
    """The image is part of the key, since a test may change it."""
    outer = integers.memory
    subroutine.prove(program)
    integers.memory = outer


def use_summaries(m: Machine, prefix: str, modulus: Modulus | None, modulus_at: int) -> None:
    """For each such subroutine of the strategy. Nothing may write to the modulus meanwhile."""
    image = bytes(m.program.image)

    def summary(operation: str, level: int) -> None:
        reduces = operation == "reduce"
        if reduces and (not modulus or known(m.get("x2"), "an address") != modulus_at):
            raise Unproved("it is not given the modulus")
        size = known(m.get("x3"), "a size") if level else BLOCK
        subroutine = Subroutine(prefix, operation, level, size, modulus if reduces else None)
        prove_once(subroutine, m.program, image)
        subroutine.summarise(m)

    for operation, level in itertools.product(("product", "square", "reduce"), LEVELS):
        if address := m.program.symbols.get(f"{prefix}_{operation}_{level}"):
            m.summaries[address] = functools.partial(summary, operation, level)
