"""The library's machine code, linked, and decoded by Capstone."""

import functools
import re
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

import capstone

PREFIX = "aarch64-linux-gnu-"
BASE = 0x100_0000
DECODER = capstone.Cs(capstone.CS_ARCH_ARM64, capstone.CS_MODE_ARM)
OPERAND = re.compile(r"\[[^]]*\]!?|\{[^}]*\}(?:\[\w+\])?|[^, ][^,]*")


class Unproved(Exception):
    """The proof does not go through, which may be the fault of the kernel or of the method."""


def binutils(tool: str, *arguments: str | Path) -> str:
    return subprocess.run([PREFIX + tool, *arguments], check=True, stdout=subprocess.PIPE,
                          text=True).stdout


@functools.cache
def decode(code: bytes, address: int) -> tuple[str, list[str]]:
    for _, _, mnemonic, operands in DECODER.disasm_lite(code, address):
        return mnemonic, OPERAND.findall(operands)
    raise Unproved(f"the instruction {code[::-1].hex()} is unknown")


class Program:
    def __init__(self, archive: Path) -> None:
        with tempfile.TemporaryDirectory() as folder:
            linked, image = Path(folder, "linked"), Path(folder, "image")
            binutils("ld", "--whole-archive", archive, "--unresolved-symbols=ignore-all", "-e0",
                     f"-Ttext={BASE:#x}", "-o", linked)
            binutils("objcopy", "-Obinary", "-j.text", "-j.rodata", linked, image)
            self.image = bytearray(image.read_bytes())  # the code and the constants
            listing = binutils("nm", "-P", "--defined-only", linked)
        lines = [line.split() for line in listing.splitlines()]
        self.symbols = {line[0]: int(line[2], 16) for line in lines}
        self.functions = {line[0]: range(int(line[2], 16), int(line[2], 16) + int(line[3], 16))
                          for line in lines if line[1] in "tT" and len(line) > 3}

        # The macro `invariant` makes these symbols. They hold for a function's other names too.
        marks: dict[int, dict[tuple[str, ...], int]] = defaultdict(dict)
        for symbol, value in self.symbols.items():
            if found := re.fullmatch(r"(limb64_\w+)\.invariant\.(.*)", symbol):
                marks[self.symbols[found[1]]][tuple(found[2].split("."))] = value
        self.invariants = {name: dict(marks[code.start]) for name, code in self.functions.items()}
        self.heads = {name: values.pop(("head",), 0) for name, values in self.invariants.items()}

        # And `proof_hint` these. Each is followed before the instruction at its address.
        self.hints: dict[int, list[tuple[str, int, int, int]]] = defaultdict(list)
        for symbol, value in self.symbols.items():
            if found := re.fullmatch(r"(\w+)\.hint\.(\w+)\.(\d+)\.(\d+)\.(\d+)", symbol):
                self.hints[self.symbols[found[1]] + value].append(
                    (found[2], int(found[3]), int(found[4]), int(found[5])))

    def constant(self, address: int, size: int) -> bytes | None:
        at = address - BASE
        return bytes(self.image[at:at + size]) if 0 <= at <= len(self.image) - size else None

    def instruction(self, address: int) -> tuple[str, list[str]]:
        return decode(self.constant(address, 4) or bytes(4), address)

    def place(self, address: int) -> str:
        """As scripts/listing shows it."""
        for name, code in self.functions.items():
            if address in code:
                return f"{name}+{address - code.start:#x}"
        return f"{address:#x}"

    def head(self, function: str) -> int:
        if not self.invariants[function]:
            raise Unproved("its source states no invariant")
        return self.symbols[function] + self.heads[function]
