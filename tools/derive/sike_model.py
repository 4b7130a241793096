"""SIKE in affine coordinates, straight from its definition. It shares no formula with the library,
whose self-test gets its answers from here."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from dataclasses import dataclass

from fields import SikeField


@dataclass(frozen=True)
class Fp2:
    p: int
    re: int
    im: int = 0

    def lift(self, other: Fp2 | int) -> Fp2:
        return Fp2(self.p, other) if isinstance(other, int) else other

    def __add__(self, other: Fp2 | int) -> Fp2:
        b = self.lift(other)
        return Fp2(self.p, (self.re + b.re) % self.p, (self.im + b.im) % self.p)

    def __sub__(self, other: Fp2 | int) -> Fp2:
        return self + self.lift(other) * -1

    def __mul__(self, other: Fp2 | int) -> Fp2:
        b = self.lift(other)
        return Fp2(self.p, (self.re * b.re - self.im * b.im) % self.p,
                   (self.re * b.im + self.im * b.re) % self.p)

    def __truediv__(self, b: Fp2) -> Fp2:
        return self * Fp2(self.p, b.re, -b.im) * pow(b.re**2 + b.im**2, -1, self.p)

    def __pow__(self, exponent: int) -> Fp2:
        return self if exponent == 1 else self * self**(exponent - 1)

    def __bytes__(self) -> bytes:
        size = (self.p.bit_length() + 7) // 8
        return self.re.to_bytes(size, "little") + self.im.to_bytes(size, "little")


def double(x: Fp2, a: Fp2) -> Fp2:
    return (x**2 - 1)**2 / (x * (x**2 + a * x + 1) * 4)


def add(x: Fp2, y: Fp2, difference: Fp2) -> Fp2:
    return (x * y - 1)**2 / ((x - y)**2 * difference)


def multiply(x: Fp2, a: Fp2, degree: int) -> Fp2:
    twice = double(x, a)
    return twice if degree == 2 else add(twice, x, x) if degree == 3 else double(twice, a)


def step(a: Fp2, k: Fp2, degree: int) -> tuple[Fp2, Callable[[Fp2], Fp2]]:
    """The codomain and the map of the isogeny whose kernel is generated over x = k."""
    if degree == 2:
        return k**2 * -4 + 2, lambda x: x * (k * x - 1) / (x - k)
    if degree == 3:
        return (a * k - k**2 * 6 + 6) * k, lambda x: x * (k * x - 1)**2 / (x - k)**2
    return k**4 * 4 - 2, lambda x: (x * (k * x - 1)**2 * ((k**2 + 1) * x - k * 2)
                                    / ((x - k)**2 * (k**2 + 1 - k * x * 2)))


def walk(a: Fp2, kernel: Fp2, degrees: list[int], points: list[Fp2]) -> tuple[Fp2, list[Fp2]]:
    if len(degrees) == 1:
        a, image = step(a, kernel, degrees[0])
        return a, [image(x) for x in points]
    half = len(degrees) // 2
    first_kernel = kernel
    for degree in degrees[half:]:
        first_kernel = multiply(first_kernel, a, degree)
    a, (kernel, *points) = walk(a, first_kernel, degrees[:half], [kernel, *points])
    return walk(a, kernel, degrees[half:], points)


def isogeny(field: SikeField, side: int, basis: list[Fp2], n: int,
            points: list[Fp2]) -> tuple[Fp2, list[Fp2]]:
    """The codomain of the isogeny with kernel <P + [n]Q>, and the images of `points`."""
    p, q, r = basis
    a = (p * q + p * r + q * r - 1)**2 / (p * q * r * 4) - p - q - r
    for i in range(n.bit_length()):
        q = double(q, a) if i else q
        if n >> i & 1:
            p = add(p, q, r)
        else:
            r = add(r, q, p)
    degrees = [3] * field.e3 if side == 3 else [2] * (field.e2 % 2) + [4] * (field.e2 // 2)
    return walk(a, p, degrees, points)


def encode(triple: list[Fp2]) -> bytes:
    return b"".join(map(bytes, triple))


def shake(data: bytes, size: int) -> bytes:
    return hashlib.shake_256(data).digest(size)


def encapsulated_secret(field: SikeField, bases: dict[int, list[Fp2]], sk3: int, m: bytes) -> bytes:
    """The shared secret that the message m gives under the public key of sk3."""
    pk = isogeny(field, 3, bases[3], sk3, bases[2])[1]
    r = int.from_bytes(shake(m + encode(pk), (field.e2 + 7) // 8), "little") % 2**field.e2
    c0 = isogeny(field, 2, bases[2], r, bases[3])[1]
    a = isogeny(field, 2, pk, r, [])[0]
    j = (a**2 - 3)**3 * 256 / (a**2 - 4)
    c1 = bytes(x ^ y for x, y in zip(m, shake(bytes(j), len(m))))
    return shake(m + encode(c0) + c1, len(m))
