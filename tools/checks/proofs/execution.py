"""Runs machine code on a symbolic state. No branch or address may depend on what is symbolic."""

import functools
import re
from collections.abc import Container

import hints
from general import GENERAL, Meaning, without_alias
from machine import RETURN_ADDRESS, Machine
from polynomial import Atom, Origin
from program import Unproved
from vector import VECTOR


@functools.cache
def meaning_of(mnemonic: str, is_vector: bool) -> tuple[Meaning, tuple[str, ...]]:
    for pattern, meaning in VECTOR if is_vector else GENERAL:
        if found := re.fullmatch(pattern, mnemonic):
            return meaning, found.groups("")
    raise Unproved(f"the instruction {mnemonic} is unknown")


def execute(m: Machine, mnemonic: str, operands: list[str]) -> None:
    is_vector = mnemonic == "ld1r" or not re.match("ld|st", mnemonic) and any(
        re.match(r"[bhsdqv]\d", operand) for operand in operands)
    if not is_vector:
        mnemonic, operands = without_alias(mnemonic, operands)
    meaning, parts = meaning_of(mnemonic, is_vector)
    meaning(m, *parts, *operands)


def run(m: Machine, stops: Container[int] = ()) -> None:
    """At least one instruction, and then on to one of the stops or to the kernel's return."""
    while True:
        Atom.now, m.next_pc = Origin(Atom.now.step + 1, m.pc), m.pc + 4
        try:
            for hint in m.program.hints.get(m.pc, ()):
                hints.follow(m, *hint)
            if m.pc in m.summaries:
                m.summaries[m.pc]()
            else:
                execute(m, *m.program.instruction(m.pc))
        except Unproved as error:
            raise Unproved(f"at {m.program.place(m.pc)}, {error}") from None
        m.pc = m.next_pc
        if m.pc in stops or m.pc == RETURN_ADDRESS:
            return
