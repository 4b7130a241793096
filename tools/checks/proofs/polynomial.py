"""Polynomials with rational coefficients, in atoms that each have a range."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

from gmpy2 import mpq

Rational: TypeAlias = Any  # an int or an mpq
Range = tuple[Rational, Rational]


class Origin(NamedTuple):
    """An instruction as it runs."""

    step: int
    address: int


class Atom(int):
    """A variable. A later atom is a larger int, except that a bit, which is 0 or 1, is negative.

    What is known of an atom is its range, and those of these that it has:

    definition  a polynomial that it equals, in bits, numbers and earlier atoms
    congruence  a polynomial with whole coefficients that it equals modulo 2^congruence_bits
    residue     a polynomial in the inputs that it equals modulo p. This makes the atom a *number*:
                a field element as a whole, perhaps over a power of two. Other atoms are integers.
    is_top      whether it is the top limb of a number, with no bit in its definition
    witness     for a bit, the atom that was solved for it. That atom's range is all that ties the
                bit to the other atoms.
    """

    serials = itertools.count(1)
    now = Origin(0, 0)  # of the word that is being worked out
    origin: Origin
    range: Range
    definition: "Poly | None" = None
    congruence: "Poly | None" = None
    congruence_bits = 0
    residue: "Poly | None" = None
    is_top = False
    witness: "Atom | None" = None

    def __new__(cls, low: Rational, high: Rational, is_bit: bool = False) -> "Atom":
        serial = next(cls.serials)
        atom = super().__new__(cls, -serial if is_bit else serial)
        atom.range, atom.origin = (low, high), cls.now
        return atom


Monomial = tuple[Atom, ...]  # sorted, so its bits come first


def times(left: Monomial, right: Monomial) -> Monomial:
    """The product, in which the square of a bit is that bit."""
    if not left or not right:
        return left or right
    if left[0] < 0 and right[0] < 0:
        right = tuple(atom for atom in right if atom > 0 or atom not in left)
    return tuple(sorted(left + right))


def range_product(left: Range, right: Range) -> Range:
    corners = [x * y for x in left for y in right]
    return min(corners), max(corners)


def term_range(monomial: Monomial, coefficient: Rational) -> Range:
    low, high = monomial[0].range if monomial else (1, 1)
    for atom in monomial[1:]:
        low, high = range_product((low, high), atom.range)
    if len(monomial) == 2 and monomial[0] == monomial[1]:
        low = max(low, 0)
    low, high = low * coefficient, high * coefficient
    return (low, high) if coefficient > 0 else (high, low)


class Poly:
    """Immutable. A coefficient is never 0."""

    __slots__ = ("terms",)

    def __init__(self, terms: Iterable[tuple[Monomial, Rational]] = (),
                 start: "Poly | None" = None) -> None:
        """The sum of `start` and the terms."""
        self.terms: dict[Monomial, Rational] = dict(start.terms) if start else {}
        for monomial, coefficient in terms:
            if total := self.terms.get(monomial, 0) + coefficient:
                self.terms[monomial] = total
            else:
                self.terms.pop(monomial, None)

    @staticmethod
    def of(value: "Poly | Atom | Rational") -> "Poly":
        if isinstance(value, Poly):
            return value
        return Poly([((value,), 1) if isinstance(value, Atom) else ((), value)])

    def __iter__(self) -> Iterator[tuple[Monomial, Rational]]:
        return iter(self.terms.items())

    def __len__(self) -> int:
        return len(self.terms)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(frozenset(self.terms.items()))

    def __add__(self, other: "Poly | Rational") -> "Poly":
        addend = Poly.of(other)
        return Poly(addend, self) if len(addend) < len(self) else Poly(self, addend)

    def __mul__(self, other: "Poly | Rational") -> "Poly":
        factor = Poly.of(other)
        return Poly((times(m, n), c * d) for m, c in self for n, d in factor)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Poly":
        return self * -1

    def __sub__(self, other: "Poly | Rational") -> "Poly":
        return Poly(((m, -c) for m, c in Poly.of(other)), self)

    def __rsub__(self, other: Rational) -> "Poly":
        return Poly.of(other) - self

    def __truediv__(self, divisor: Rational) -> "Poly":
        return self * Poly.of(1 / mpq(divisor))

    def __pow__(self, exponent: int) -> "Poly":
        return self * self ** (exponent - 1) if exponent else Poly.of(1)

    def __mod__(self, modulus: int) -> "Poly":
        """Each coefficient as its residue of least size. A denominator must be invertible.
        Modulo 0 nothing changes."""
        if not modulus:
            return self
        half = modulus // 2
        return Poly((m, (int(c.numerator) * pow(int(c.denominator), -1, modulus) + half) % modulus
                     - half) for m, c in self)

    def divided(self, atom: Atom) -> "tuple[Poly, Poly]":
        """The quotient by an atom, and the terms that do not have it."""
        return (Poly((m[:m.index(atom)] + m[m.index(atom) + 1:], c) for m, c in self if atom in m),
                Poly((m, c) for m, c in self if atom not in m))

    def atoms(self) -> set[Atom]:
        return {atom for monomial in self.terms for atom in monomial}

    def degree(self) -> int:
        """Bits do not count."""
        return max((sum(atom > 0 for atom in monomial) for monomial in self.terms), default=0)

    def range(self) -> Range:
        """By the range of each term on its own."""
        ranges = [term_range(monomial, coefficient) for monomial, coefficient in self]
        return sum(low for low, _ in ranges), sum(high for _, high in ranges)

    def substitute(self, values: "dict[Atom, Poly]") -> "Poly":
        terms: list[tuple[Monomial, Rational]] = []
        for monomial, coefficient in self:
            term = Poly([(tuple(atom for atom in monomial if atom not in values), coefficient)])
            for atom in monomial:
                term = term * values[atom] if atom in values else term
            terms.extend(term)
        return Poly(terms)
