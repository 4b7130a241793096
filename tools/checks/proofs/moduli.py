"""The kinds of core/modular: a modulus that is data, and the forms of the strategy `neon`."""

import itertools
from dataclasses import dataclass, replace

from execution import run
from integers import assume_negated_inverse, unknown
from kinds import Limb, Number, Place, words
from machine import Flags, Machine
from polynomial import Poly
from program import Unproved
from words import Word

# The offsets of core/modular/kernels.h and neon.h.
N, MINUS_INVERSE, FORM_WORDS, RADIX_BITS, WORDS = range(0, 40, 8)
DERIVED_BLOCKS, DERIVED_MINUS_INVERSE, DERIVED_RECORDS = 0, 8, 80
RECORD_MODULUS, RECORD_BYTES, FACTOR_SUMS = 160, 320, 48
DIGITS = 12  # in a block


def balanced_digits(widths: list[int], limit: int) -> Number:
    """Signed digits of those widths, each in 32 bits, for a number between -limit and limit."""
    positions = itertools.accumulate([0, *widths])
    return Number(tuple(Limb(4 * i, 4, position, (-1 << width - 1, (1 << width - 1) - 1))
                        for i, (width, position) in enumerate(zip(widths, positions))),
                  (1 - limit, limit - 1))


def negated_inverse(limb: Word, signed: bool, bits: int) -> Word:
    """A word of the limb's width, whose product with it is -1 modulo 2^bits."""
    inverse = unknown(0, (1 << limb.width) - 1)
    assume_negated_inverse(limb.read(signed), inverse, bits)
    return Word(limb.width, inverse)


@dataclass(frozen=True)
class Modulus:
    """A limb64_modulus of n words. It stands for m."""

    n: int
    radix_bits: int
    form: Number | None = None  # of `neon`

    @property
    def size(self) -> int:
        return WORDS + 8 * (9 * self.n + 72)

    def assume(self, *places: Place) -> Poly:
        place, = places
        (place + N).store(Word(64, self.n))
        if self.form:
            return self.assume_digits(place + WORDS + 8 * self.n, self.form)

        # What limb64_modulus_setup stores before it calls the kernel `setup`.
        m = words(self.n, least=3, below=1 << 64 * self.n).assume(place + WORDS)
        (place + MINUS_INVERSE).store(negated_inverse((place + WORDS).load(8), False, 64))
        (place + FORM_WORDS).store(Word(64, self.n))
        (place + RADIX_BITS).store(Word(64, 64 * self.n))
        return m

    def assume_digits(self, derived: Place, form: Number) -> Poly:
        """What limb64_modular_neon_setup stores."""
        def block(i: int) -> int:
            return DERIVED_RECORDS + i // DIGITS * RECORD_BYTES + RECORD_MODULUS

        limbs = [replace(limb, offset=block(i) + i % DIGITS * 4)
                 for i, limb in enumerate(form.limbs)]
        number = Number(tuple(limbs), (3, (1 << 64 * self.n) - 1))
        m, values = number.assume(derived), number.read(derived)
        for i in range(0, len(limbs), 2):
            (derived + block(i) + FACTOR_SUMS + i % DIGITS * 2).store(
                Word(32, values[i] + values[i + 1]))
        (derived + DERIVED_BLOCKS).store(Word(64, len(limbs) // DIGITS))
        (derived + DERIVED_MINUS_INVERSE).store(
            negated_inverse((derived + limbs[0].offset).load(4), True, limbs[1].position))
        return m

    def check(self, name: str, *places: Place) -> None:
        raise NotImplementedError("a modulus is never a result")

    def scratch(self, at: int) -> list[range]:
        """The bytes that a product may write: the other factors in the records of `neon`."""
        first = at + WORDS + 8 * self.n + DERIVED_RECORDS
        count = len(self.form.limbs) // DIGITS if self.form else 0
        return [area for record in range(first, first + count * RECORD_BYTES, RECORD_BYTES)
                for area in (range(record, record + RECORD_MODULUS),
                             range(record + RECORD_MODULUS + 80, record + RECORD_BYTES))]


def set_up(modulus: Modulus, place: Place, function: str) -> None:
    """Runs the kernel `setup` of a word strategy, ahead of the call that is about to start."""
    if modulus.form:
        return
    m = place.m
    registers, pc = m.registers, m.pc
    m.registers = Machine(m.program).registers | {"x0": Word(64, place.at)}
    m.pc = m.program.symbols[function]
    run(m)
    m.registers, m.pc, m.flags = registers, pc, Flags()
    m.accesses.clear()
    for at, wanted in (RADIX_BITS, modulus.radix_bits), (FORM_WORDS, modulus.radix_bits // 64):
        if (place + at).load(8).read(False).constant != wanted:
            raise Unproved(f"{function} does not store the size of the form")
