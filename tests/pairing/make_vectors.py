#!/usr/bin/env python3
"""Prints tests/vectors/pairing_exceptional.json, by schoolbook arithmetic in Fp12.

Karabina's decompression has a second formula for a zero coefficient of w, which no pairing meets in
practice. For each place where the chain for z decompresses, `f` is a value whose final
exponentiation meets it there, and `e` is the result. `cyclotomic` has an order that divides
p^4 - p^2 + 1 but not r."""

import json
import sys
from itertools import count
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools" / "derive"))

from ate import CHAINS, Fp2, fp2_mul, fp2_pow  # noqa: E402
from fields import TOWER_FIELDS, TowerField  # noqa: E402

Fp12 = list[Fp2]  # the coefficients of 1, w, ..., w^5
ONE: Fp12 = [(1, 0)] + 5 * [(0, 0)]


class Tower:
    def __init__(self, field: TowerField) -> None:
        self.p, self.xi, self.size = field.p, (field.xi, 1), 8 * field.limbs

    def add(self, a: Fp2, b: Fp2) -> Fp2:
        return (a[0] + b[0]) % self.p, (a[1] + b[1]) % self.p

    def times(self, *factors: Fp2) -> Fp2:
        return fp2_mul(factors[0], self.times(*factors[1:]), self.p) if factors else (1, 0)

    def inverse(self, a: Fp2) -> Fp2:
        return fp2_pow(a, self.p**2 - 2, self.p)

    def mul(self, a: Fp12, b: Fp12) -> Fp12:
        wide = 12 * [(0, 0)]
        for i in range(6):
            for j in range(6):
                wide[i + j] = self.add(wide[i + j], fp2_mul(a[i], b[j], self.p))
        return [self.add(wide[i], fp2_mul(self.xi, wide[i + 6], self.p)) for i in range(6)]

    def pow(self, a: Fp12, exponent: int) -> Fp12:
        result = ONE
        for bit in bin(exponent)[2:]:
            result = self.mul(result, result)
            if bit == "1":
                result = self.mul(result, a)
        return result

    def hex(self, a: Fp12) -> str:
        return "".join(f"{part:0{2 * self.size}x}" for c in a[0::2] + a[1::2] for part in c)

    def exceptional(self) -> Fp12:
        """A + B1 w^4 + C w^2 is cyclotomic if, with s = w^3 and C = c (t + s), B1 = c^2 d for
        d = (3t^2 + xi) / 2, c^3 = (t^3 + 3 xi t) / (xi d^3), and A = C^2 / B1 - 1."""
        order = self.p**2 - 1
        while order % 3 == 0:
            order //= 3
        for n in count(1):
            t = n, 1
            d = self.times(self.add(self.times((3, 0), t, t), self.xi), self.inverse((2, 0)))
            cube = self.times(t, self.add(self.times(t, t), self.times((3, 0), self.xi)),
                              self.inverse(self.times(self.xi, d, d, d)))
            c = fp2_pow(cube, pow(3, -1, order), self.p)
            if self.times(c, c, c) == cube:
                break
        a0 = self.add(self.times(self.add(self.times(t, t), self.xi), self.inverse(d)), (-1, 0))
        a1 = self.times((2, 0), t, self.inverse(d))
        return [a0, (0, 0), self.times(c, t), a1, self.times(c, c, d), c]


def vectors(field: TowerField) -> dict[str, object]:
    tower, p, z = Tower(field), field.p, field.z
    order = p**4 - p**2 + 1
    r, m = p - 6 * z**2, 2 * z * (6 * z**2 + 3 * z + 1)
    if field.family == "bls12":
        r, m = z**4 - z**2 + 1, 3
    element = tower.exceptional()
    assert tower.pow(element, order) == ONE and tower.pow(element, r) != ONE
    cases = []
    for stop in CHAINS[field.name].stops:
        f = tower.pow(element, pow((p**6 - 1) * (p**2 + 1) << stop, -1, order))
        e = tower.pow(f, m * (p**12 - 1) // r % order)
        cases.append({"squarings": stop, "f": tower.hex(f), "e": tower.hex(e)})
    return {"cyclotomic": tower.hex(element), "cases": cases}


if __name__ == "__main__":
    print(json.dumps({field.name: vectors(field) for field in TOWER_FIELDS}, indent=1))
