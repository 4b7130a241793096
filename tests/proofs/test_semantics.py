"""The checker's meaning of instructions, against QEMU's, on random and edge states.

Each piece of code runs on the concrete state, and also on a symbolic one whose atoms are then given
their values. That tests the ranges, definitions and congruences that the checker derives too."""

import random
import re
import tempfile
import unittest
from collections import defaultdict
from pathlib import Path
from unittest import mock

from setting import FULL, LIBRARY, cross, emulated

import contracts
import general
import integers
from declarations import Library
from execution import run
from machine import Flags, Machine
from polynomial import Atom
from program import BASE, Program, Unproved
from words import Word

STATES, WINDOWS = (12, 600) if FULL else (4, 40)
SCRATCH, SCRATCH_BYTES = 0x4000_0000, 192
# The state as the harness reads and writes it: a name and its width.
LAYOUT = ([(f"x{n}", 64) for n in range(31)] + [("sp", 64), ("nzcv", 128)]
          + [(f"v{n}", 128) for n in range(32)]
          + [(SCRATCH + at, 32) for at in range(0, SCRATCH_BYTES, 4)])
STATE_BYTES = sum(width for _, width in LAYOUT) // 8
STATE = SCRATCH + SCRATCH_BYTES - STATE_BYTES
BRANCH = re.compile(r"(b|bl|b\...|[ct]bn?z|ret|hint|adrp)$")


def harness(pieces):
    """For each piece and each of its states: reads the state, runs the piece, writes the state."""
    def registers(verb):
        return ("".join(f"{verb} q{n}, [x0, #{272 + 16 * n}]\n" for n in range(32))
                + "".join(f"{verb} x{n}, [x0, #{8 * n}]\n" for n in range(1, 31)))

    def system_call(number, file):
        return (f"mov x0, #{file}; ldr x1, ={STATE}; mov x2, #{STATE_BYTES}\n"
                f"1: mov x8, #{number}; mov x3, x0; svc #0; add x1, x1, x0; sub x2, x2, x0\n"
                "mov x0, x3; cbnz x2, 1b\n")

    return (f""".globl _start
        _start: adr x0, pieces; msr tpidr_el0, x0; mov x19, #0
        next: ldr x0, =count; str x19, [x0]
        {system_call(63, 0)}
        ldr x0, ={STATE}; ldp x1, x2, [x0, #248]; mov sp, x1; msr nzcv, x2
        {registers("ldr")}
        ldr x0, =count; ldr x0, [x0]; ldr x30, =pieces; ldr x0, [x30, x0, lsl #3]; br x0
        after: msr tpidr_el0, x0; ldr x0, ={STATE}
        {registers("str")}
        mrs x1, tpidr_el0; str x1, [x0]; mov x1, sp; mrs x2, nzcv; stp x1, x2, [x0, #248]
        {system_call(64, 1)}
        ldr x0, =count; ldr x19, [x0]; add x19, x19, #1; ldr x0, ={len(pieces) * STATES}
        cmp x19, x0; b.ne next; mov x0, #0; mov x8, #93; svc #0
        .ltorg
        .balign 8
        pieces:\n"""
            + "".join(f".rept {STATES}; .quad enter{i}; .endr\n" for i in range(len(pieces)))
            + "".join(f"enter{i}: movz x0, #{STATE >> 16}, lsl #16; movk x0, #{STATE & 0xffff}\n"
                      f"ldr x30, [x0, #240]; ldr x0, [x0]\npiece{i}: {piece}\nend{i}: b after\n"
                      for i, piece in enumerate(pieces))
            + f'.bss\n.balign 8\ncount: .skip 8\n.section .state, "aw"\n.skip {STATE_BYTES}\n')


def pieces_of_kernels(rng):
    """Each form of instruction that a proof can meet, and stretches of the kernels."""
    program = Program(LIBRARY)
    fields = {claim.contracts.field for claim in contracts.claims(Library(), program)}
    pattern = f"limb64_({'|'.join(fields)})_(neon|scalar|hybrid|operand_scanning|karatsuba_comba)_"
    addresses = sorted({at for name, code in program.functions.items() if re.match(pattern, name)
                        for at in code[::4]})
    forms = defaultdict(list)
    for at in addresses:
        mnemonic, operands = program.instruction(at)
        shifts_by_register = mnemonic in ("lsl", "lsr", "asr", "ror") and operands[2][0] != "#"
        if not BRANCH.match(mnemonic) and not shifts_by_register:  # forms.s has those
            forms[mnemonic, re.sub(r"(?<=[bhsdqwxv])\d+|(?<=#)-?\w+|\[\w+\]$", "",
                                   " ".join(operands))].append(at)
    stretches = [[at] for places in forms.values() for at in rng.choices(places, k=1 + FULL)]
    arithmetic = sorted(at for (mnemonic, _), places in forms.items() for at in places
                        if mnemonic[:2] not in ("ld", "st"))
    stretches += [arithmetic[first:first + 12]
                  for first in rng.sample(range(len(arithmetic)), WINDOWS)]
    return ["; ".join(f".inst 0x{program.constant(at, 4)[::-1].hex()}" for at in stretch)
            for stretch in stretches]


def edge_or_random(rng, width):
    if width > 32 and rng.random() < 0.5 or width > 64:
        return edge_or_random(rng, width // 2) << width // 2 | edge_or_random(rng, width // 2)
    power = 1 << rng.choice([0, width - 1, width, rng.randrange(width)])
    return rng.choice([rng.getrandbits(width), power, power - 1, -power, 0]) % (1 << width)


def addresses_for(mnemonic, operands):
    """The registers that a load or a store needs, so that it stays in the scratch memory."""
    place = next((operand for operand in operands if operand[0] == "["), None)
    if place is None or mnemonic[:2] not in ("ld", "st"):
        return {}
    base, *offset = place.strip("[]!").split(", ")
    index = {name: 2 for name in [*offset[:1], operands[-1]] if name[0] == "x"}
    shift = int(offset[0][1:], 0) if offset and offset[0][0] == "#" else 0
    return index | {base: SCRATCH + 64 - shift + shift % 16}


class Valuation:
    """The values of the atoms, when the inputs have these."""

    def __init__(self, inputs):
        self.values = dict(inputs)
        self.bits = {atom: poly for poly, bit in integers.memory.bits.items()
                     for atom in bit.poly.atoms() if atom < 0 and poly != bit.poly}

    def of(self, poly):
        total = 0
        for monomial, coefficient in poly:
            for atom in monomial:
                coefficient *= self.of_atom(atom)
            total += coefficient
        return total

    def of_atom(self, atom):
        """Raises KeyError for a word of which the checker claims nothing."""
        if atom not in self.values:
            if atom.congruence is not None and atom.congruence_bits < integers.EXACTLY:
                value = self.of(atom.congruence) % (1 << atom.congruence_bits)
            else:
                value = self.of(self.bits[atom] if atom.definition is None else atom.definition)
            self.values[atom] = value
        return self.values[atom]

    def contradictions(self):
        return [atom for atom, value in list(self.values.items())
                if value % 1 or not atom.range[0] <= value <= atom.range[1]
                or atom.definition is not None and self.of(atom.definition) != value]


class Semantics(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        rng = random.Random(64)
        lines = Path(__file__).with_name("forms.s").read_text().splitlines()
        cls.pieces = [line for line in lines if line[:2] != "//"] + pieces_of_kernels(rng)
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "harness.s").write_text(harness(cls.pieces))
            cross("as", folder / "harness.s", "-o", folder / "harness.o")
            cross("ld", folder / "harness.o", f"-Ttext={BASE:#x}", "-o", folder / "harness",
                  f"--section-start=.state={STATE:#x}")
            cls.program = Program(folder / "harness.o")
            cls.fixed = [addresses_for(*cls.program.instruction(cls.program.symbols[f"piece{i}"]))
                         for i in range(len(cls.pieces))]
            cls.before = [{name: edge_or_random(rng, width) for name, width in LAYOUT}
                          | {"nzcv": rng.getrandbits(4) << 28} | fixed
                          for fixed in cls.fixed for _ in range(STATES)]
            output = emulated(folder / "harness", b"".join(
                state[name].to_bytes(width // 8, "little")
                for state in cls.before for name, width in LAYOUT))
        cls.after, at = [{} for _ in cls.before], 0
        for state in cls.after:
            for name, width in LAYOUT:
                state[name] = int.from_bytes(output[at:at + width // 8], "little")
                at += width // 8

    def used(self, index):
        """The parts of the state that a piece names."""
        code = range(self.program.symbols[f"piece{index}"], self.program.symbols[f"end{index}"], 4)
        text = " ".join(" ".join(self.program.instruction(at)[1]) for at in code)
        names = {"sp", "x30"} | {("x" if kind in "wx" else "v") + number for kind, number
                                 in re.findall(r"\b([bhsdqwxv])(\d+)", text)}
        return [(name, width) for name, width in LAYOUT
                if name in names or isinstance(name, int) and self.fixed[index]]

    def checker(self, index, value_of):
        """Runs a piece from the state that `value_of` gives. Returns what it changed, as the
        Integers of each lane of 32 or 64 bits."""
        integers.begin_proof(0)
        m = Machine(self.program)
        m.buffers.append(range(SCRATCH, SCRATCH + SCRATCH_BYTES))
        words = {name: Word(width, value_of(name, 0, width)) for name, width in self.used(index)}
        for name, word in words.items():
            if isinstance(name, str):
                m.registers[name] = word
            else:
                m.memory.update((name + i, (word, i)) for i in range(4))
        n, z, c, v = (integers.as_bit(value_of("nzcv", bit, 1)) for bit in (31, 30, 29, 28))
        m.flags = flags = Flags(lambda: z, lambda: c, lambda: n, lambda: n + v - n * v * 2,
                                lambda: c)
        m.pc = self.program.symbols[f"piece{index}"]
        with mock.patch.object(Machine, "may_use", return_value=True):
            run(m, [self.program.symbols[f"end{index}"]])
            now = {name: m.registers[name] if isinstance(name, str) else m.load(name, 4)
                   for name in words}
        found = {(name, low, width): word.bits(low, width).read(False)
                 for name, word in now.items() if word is not words[name]
                 for width in (32, 64) for low in range(0, word.width - width + 1, width)}
        if m.flags is not flags:
            found |= {("nzcv", 31, 1): m.flags.mi(), ("nzcv", 30, 1): m.flags.eq(),
                      ("nzcv", 29, 1): m.flags.hs(), ("carry", 0, 1): m.flags.carry(),
                      ("lt", 0, 1): m.flags.lt()}
        return found

    def wanted(self, at, name, low, width):
        flags = self.after[at]["nzcv"]
        state = self.after[at] | {"carry": flags >> 29, "lt": flags >> 31 ^ flags >> 28}
        return state[name] >> low & (1 << width) - 1

    def differences(self, indices):
        """The pieces and places where the checker, on concrete states, disagrees with QEMU."""
        for at in (index * STATES + i for index in indices for i in range(STATES)):
            before = self.before[at]
            found = self.checker(at // STATES, lambda name, low, width: integers.Integer.of(
                before[name] >> low & (1 << width) - 1))
            wrong = [key for key, value in found.items() if value.constant != self.wanted(at, *key)]
            wrong += [name for name, value in self.after[at].items()
                      if value != before[name] and all(key[0] != name for key in found)]
            if wrong:
                yield self.pieces[at // STATES], wrong

    def test_concrete_states(self):
        self.assertEqual(list(self.differences(range(len(self.pieces))))[:5], [])

    def test_symbolic_states(self):
        compared = 0
        for index, piece in enumerate(self.pieces):
            inputs = {}

            def value_of(name, low, width):
                if name in self.fixed[index]:
                    return integers.Integer.of(self.fixed[index][name])
                inputs[atom := Atom(0, (1 << width) - 1)] = name, low, (1 << width) - 1
                return integers.Integer.of(atom)

            try:
                found = self.checker(index, value_of)
            except Unproved as error:
                self.assertIn("a branch depends on the data", str(error), piece)
                continue
            for at in range(index * STATES, (index + 1) * STATES):
                valuation = Valuation((atom, self.before[at][name] >> low & mask)
                                      for atom, (name, low, mask) in inputs.items())
                for key, value in found.items():
                    try:
                        number = valuation.of(value.poly)
                        self.assertEqual(valuation.contradictions(), [], piece)
                    except KeyError:
                        continue
                    self.assertEqual(number, self.wanted(at, *key), (piece, key))
                    self.assertTrue(value.low <= number <= value.high, (piece, key))
                    compared += 1
        self.assertGreater(compared, len(self.pieces) * STATES)

    def test_a_wrong_meaning_is_found(self):
        index = next(i for i, piece in enumerate(self.pieces) if "smulh" in piece)
        with mock.patch.object(general, "quotient",
                               lambda value, bits: integers.quotient(value + 1, bits + 1)):
            self.assertTrue(list(self.differences([index])))


if __name__ == "__main__":
    unittest.main()
