"""Kinds of value: how each lies in memory or in registers, and the bounds that it keeps."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from integers import Integer, input_number, narrowed, residue, unknown
from machine import Machine
from polynomial import Poly
from program import Unproved
from words import Word, join

Bounds = tuple[int, int]  # both included
ANY: Bounds = (-1 << 20_000, 1 << 20_000)


@dataclass(frozen=True)
class Place:
    """Bytes of memory, or of the registers x or v taken as one array."""

    m: Machine
    at: int
    registers: str = ""

    def __add__(self, offset: int) -> "Place":
        return replace(self, at=self.at + offset)

    def register(self) -> tuple[str, int]:
        number, byte = divmod(self.at, 8 if self.registers == "x" else 16)
        if self.registers == "x":  # numbered as by X() in asm/aarch64/common/limbs.inc
            number = [n for n in range(31) if n not in (18, 29)][number]
        return f"{self.registers}{number}", 8 * byte

    def load(self, size: int) -> Word:
        if not self.registers:
            return self.m.load(self.at, size)
        name, low = self.register()
        return self.m.registers[name].bits(low, 8 * size)

    def store(self, word: Word) -> None:
        if not self.registers:
            return self.m.store(self.at, word)
        name, low = self.register()
        old, end = self.m.registers[name], low + word.width
        self.m.registers[name] = join(old.bits(0, low), word, old.bits(end, old.width - end))


class Kind(Protocol):
    @property
    def size(self) -> int:
        """In bytes."""

    def assume(self, *places: Place) -> Any:
        """Writes the most general value of this kind to the places. Returns what it stands for."""

    def check(self, name: str, *places: Place) -> Any:
        """Proves that the places hold one value of this kind. Returns what it stands for."""


def require(name: str, value: Integer, bounds: Bounds) -> None:
    if not bounds[0] <= value.low <= value.high <= bounds[1]:
        value = narrowed(value)[0]
    for end, limit, word in (value.low, bounds[0], "below"), (value.high, bounds[1], "above"):
        if not bounds[0] <= end <= bounds[1]:
            raise Unproved(f"{name} may be {as_power(end)}, {word} its bound of {as_power(limit)}")


def as_power(number: int) -> str:
    return f"{'-' * (number < 0)}2^{math.log2(abs(number)):.4f}" if number else "0"


@dataclass(frozen=True)
class Limb:
    offset: int  # in bytes
    size: int
    position: int  # its weight is 2^position
    bounds: Bounds  # it is signed if they allow a negative value


@dataclass(frozen=True)
class Number:
    """A sum of weighted limbs, or of digits. It stands for that sum over `scale`, modulo p."""

    limbs: tuple[Limb, ...]
    bounds: Bounds
    scale: int = 1

    @property
    def size(self) -> int:
        return max(limb.offset + limb.size for limb in self.limbs)

    def total(self, values: list[Integer]) -> Integer:
        return sum((value * (1 << limb.position) for limb, value in zip(self.limbs, values)),
                   Integer.of(0))

    def assume(self, *places: Place, standing_for: Poly | None = None) -> Poly:
        values = [unknown(*limb.bounds) for limb in self.limbs]
        found = input_number(self.total(values), self.bounds,
                             None if standing_for is None else standing_for * self.scale)
        for limb, value in zip(self.limbs, values):
            word = Word(8 * limb.size, narrowed(value)[0])
            for place in places:
                (place + limb.offset).store(word)
        return found / self.scale

    def read(self, place: Place) -> list[Integer]:
        return [(place + limb.offset).load(limb.size).read(limb.bounds[0] < 0)
                for limb in self.limbs]

    def check(self, name: str, *places: Place) -> Poly:
        values, *copies = map(self.read, places)
        if any(x.poly != y.poly for copy in copies for x, y in zip(values, copy)):
            raise Unproved(f"the copies of {name} may differ")
        for index, (limb, value) in enumerate(zip(self.limbs, values)):
            require(f"limb {index} of {name}", value, limb.bounds)
        require(name, self.total(values), self.bounds)
        return residue(self.total(values)) / self.scale


@dataclass(frozen=True)
class Several:
    """Values at several offsets. It stands for the list of them."""

    parts: tuple[tuple[int, Kind], ...]

    @property
    def size(self) -> int:
        return max(offset + kind.size for offset, kind in self.parts)

    def assume(self, *places: Place) -> list[Any]:
        return [kind.assume(*(place + offset for place in places)) for offset, kind in self.parts]

    def check(self, name: str, *places: Place) -> list[Any]:
        return [kind.check(f"{name}[{index}]", *(place + offset for place in places))
                for index, (offset, kind) in enumerate(self.parts)]


# ---- What a contracts.ini writes kinds with ------------------------------------------------------

def words(count: int, *, below: int, least: int = 0, scale: int = 1) -> Number:
    """A number in 64-bit words. It is in two's complement if it may be negative."""
    top = (-1 << 63, (1 << 63) - 1) if least < 0 else (0, (1 << 64) - 1)
    return Number(tuple(Limb(8 * i, 8, 64 * i, top if i == count - 1 else (0, (1 << 64) - 1))
                        for i in range(count)), (least, below - 1), scale)


def digits(positions: Sequence[int], each: Bounds | list[Bounds], value: Bounds = ANY,
           scale: int = 1) -> Number:
    """One lane of a pair: a digit of 32 bits in every 8 bytes."""
    return Number(tuple(Limb(8 * i, 4, position, each[i] if isinstance(each, list) else each)
                        for i, position in enumerate(positions)), value, scale)


def several(count: int, kind: Kind, step: int = 0) -> Several:
    return Several(tuple((i * (step or kind.size), kind) for i in range(count)))


def pair(first: Kind, second: Kind | None = None) -> Several:
    """Two numbers whose digits alternate."""
    return Several(((0, first), (4, second or first)))
