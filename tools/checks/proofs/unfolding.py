"""Replaces atoms by their definitions, so that the carries of a computation cancel."""

import heapq
from collections.abc import Iterator

from polynomial import Atom, Monomial, Poly, Range, Rational, term_range, times


class Unfolding:
    """A polynomial that keeps its value while its atoms are unfolded, the latest first.

    Factors of products wait, and top limbs among them wait longest. So on the way it is a sum of
    products of limbs, and at the end one of products of numbers. Either may give the best range."""

    def __init__(self, poly: Poly) -> None:
        self.terms: dict[Monomial, Rational] = {}
        self.changes: dict[Monomial, Rational] = {}  # the coefficients at the last range
        self.waiting: list[tuple[tuple[int, int, int], Monomial, Atom]] = []
        for monomial, coefficient in poly:
            self.add(monomial, coefficient)

    def add(self, monomial: Monomial, coefficient: Rational) -> None:
        before = self.terms.pop(monomial, 0)
        self.changes.setdefault(monomial, before)
        if before + coefficient:
            self.terms[monomial] = before + coefficient
        defined = [] if before else [atom for atom in monomial if atom.definition is not None]
        if defined:
            atom = max(defined, key=lambda atom: (not atom.is_top, atom.origin, atom))
            turn = 1 + atom.is_top if len(monomial) > 1 and monomial[-2] > 0 else 0
            heapq.heappush(self.waiting, ((turn, -atom.origin.step, -atom), monomial, atom))

    def unfold_latest(self) -> None:
        latest = [heapq.heappop(self.waiting)]
        while self.waiting and self.waiting[0][0] == latest[0][0]:
            latest.append(heapq.heappop(self.waiting))
        for _, monomial, atom in latest:
            if coefficient := self.terms.get(monomial):
                self.add(monomial, -coefficient)
                at = monomial.index(atom)
                rest = monomial[:at] + monomial[at + 1:]
                for part, factor in atom.definition or ():
                    self.add(times(rest, part), coefficient * factor)

    def ranges(self) -> Iterator[Range]:
        """A range of the polynomial at each stage."""
        low = high = 0
        while True:
            for monomial, before in self.changes.items():
                for sign, coefficient in (-1, before), (1, self.terms.get(monomial)):
                    if coefficient:
                        least, most = term_range(monomial, coefficient)
                        low, high = low + sign * least, high + sign * most
            self.changes.clear()
            yield low, high
            if not self.waiting:
                return
            self.unfold_latest()

    def finished(self) -> Poly:
        while self.waiting:
            self.unfold_latest()
        return Poly(self.terms.items())


def unfolded(poly: Poly) -> Poly:
    return Unfolding(poly).finished()
