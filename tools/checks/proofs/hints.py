"""What a kernel's source may suggest to the checker, with the macro `proof_hint`.

A hint changes only which of the congruent integers stands for a register, or asks for its range. So
a wrong one can make a proof fail, but cannot make it succeed."""

from integers import narrowed, proved_remainder
from machine import GENERAL_REGISTERS, Machine
from words import Word, is_negative


def beyond(m: Machine, name: str, sign: int, other: int, shift: int) -> None:
    """Counts another register in, at a weight that lies `shift` bits beyond the word."""
    term = m.get(GENERAL_REGISTERS[other]).loose() * (sign << 64 + shift)
    m.set(name, Word(64, m.get(name).loose() + term))


def by_sign(m: Machine, name: str) -> None:
    """Goes by cases on the sign of the integer, which need not be the word's top bit."""
    value = narrowed(m.get(name).loose())[0]
    m.set(name, Word(64, value + is_negative(value) * (1 << 64)))


def by_cases(m: Machine, name: str) -> None:
    """Seeks the word's exact value in each case of a condition, as for an absolute value."""
    if (exact := proved_remainder(m.get(name).loose(), 1 << 64)) is not None:
        m.set(name, Word(64, exact))


def follow(m: Machine, verb: str, word: int, other: int, shift: int) -> None:
    if verb == "by_sign":
        by_sign(m, GENERAL_REGISTERS[word])
    elif verb == "by_cases":
        by_cases(m, GENERAL_REGISTERS[word])
    elif verb == "is_zero":  # a carry that nothing reads cancels once it is proved constant
        narrowed(m.get(GENERAL_REGISTERS[word]).loose())
    else:
        beyond(m, GENERAL_REGISTERS[word], {"plus": 1, "minus": -1}[verb], other, shift)
