"""The range of a polynomial for each value of its bits, by exact linear programming.

Each monomial becomes a real variable within its range. That allows more than the integers do, so a
range that the Parma Polyhedra Library finds holds for them too."""

import functools
import itertools
import math
from collections import Counter
from collections.abc import Iterable

import ppl
from gmpy2 import mpq

from polynomial import Atom, Poly, Range, Rational, range_product, term_range
from program import Unproved
from unfolding import unfolded

Case = dict[Atom, Poly]  # a value for each bit
Row = tuple[Rational, ...]  # a constant, and then a coefficient for each variable
MOST_BITS = 6


@functools.cache
def optimum(goal: Row, limits: tuple[tuple[Row, Range], ...]) -> Range | None:
    """The least and the greatest goal with each row within its limits, if that can be."""
    def whole(row: Row, constant: Rational = 0) -> tuple[ppl.Linear_Expression, int]:
        scale = math.lcm(*(int(c.denominator) for c in (*row, constant)))
        return ppl.Linear_Expression([int(c * scale) for c in row[1:]],
                                     int((row[0] + constant) * scale)), scale

    problem = ppl.MIP_Problem(len(goal) - 1)
    for row, (low, high) in limits:
        problem.add_constraint(whole(row, -low)[0] >= 0)
        problem.add_constraint(whole(row, -high)[0] <= 0)
    if not problem.is_satisfiable():
        return None
    objective, scale = whole(goal)
    problem.set_objective_function(objective)
    problem.set_optimization_mode("minimization")
    least = problem.optimal_value() / scale
    problem.set_optimization_mode("maximization")
    return least, problem.optimal_value() / scale


def extremes(goal: Poly, facts: list[tuple[Poly, Range]]) -> Range | None:
    """Monomials that have the same coefficients in every row, up to a factor, share a variable.
    Variables are numbered as they appear, so that a step which recurs is solved once."""
    polys = [goal, *(poly for poly, _ in facts)]
    columns: dict[Row, Range] = {}
    for monomial in {monomial: None for poly in polys for monomial, _ in poly if monomial}:
        column = [mpq(poly.terms.get(monomial, 0)) for poly in polys]
        first = next(c for c in column if c)
        key, (low, high) = tuple(c / first for c in column), term_range(monomial, first)
        before = columns.get(key, (0, 0))
        columns[key] = (before[0] + low, before[1] + high)
    goal_row, *rows = zip([poly.terms.get((), 0) for poly in polys], *columns)
    units = [(0, *(int(column is other) for other in columns)) for column in columns]
    return optimum(goal_row, (*zip(rows, (limits for _, limits in facts)),
                              *zip(units, columns.values())))


def lower_bound(poly: Poly) -> Rational:
    """Term by term, (a - b)^2 seems as if it might be negative. So this completes one square."""
    for monomial, coefficient in poly:
        if len(monomial) == 2 and monomial[0] == monomial[1] and coefficient > 0:
            root = (poly.divided(monomial[0])[0] / coefficient + monomial[0]) / 2
            return max(poly.range()[0], (poly - root * root * coefficient).range()[0])
    return poly.range()[0]


def factored_range(poly: Poly) -> Range:
    """With its most frequent atom taken out as a factor, such as m in a b + (q - R) m."""
    counts = Counter(atom for monomial, _ in poly for atom in monomial)
    if not counts:
        return poly.range()
    (atom, _), = counts.most_common(1)
    cofactor, rest = poly.divided(atom)
    (low, high), (least, most) = range_product(atom.range, cofactor.range()), rest.range()
    return max(low + least, lower_bound(poly)), min(high + most, poly.range()[1])


def all_cases(bits: list[Atom]) -> list[Case]:
    return [dict(zip(bits, map(Poly.of, values)))
            for values in itertools.product((0, 1), repeat=len(bits))]


def applies(case: Case) -> Poly:
    """1 in that case, and otherwise 0."""
    factors = (Poly.of(bit) if is_set else 1 - Poly.of(bit) for bit, is_set in case.items())
    return functools.reduce(Poly.__mul__, factors, Poly.of(1))


def tabulated(table: list[tuple[Case, int]]) -> Poly:
    """A polynomial with that value in each of those cases, in only the bits that it needs."""
    for bit in sorted(table[0][0], reverse=True):
        fewer = {(frozenset(item for item in case.items() if item[0] != bit), value)
                 for case, value in table}
        if len(dict(fewer)) == len(fewer):
            table = [(dict(case), value) for case, value in fewer]
    return sum((applies(case) * value for case, value in table), Poly())


def by_cases(goal: Poly, known: Iterable[Atom] = ()) -> list[tuple[Case, Range]]:
    """Each case that can arise, with the range of an unfolded goal in it. It uses the witnesses of
    the bits, and the ranges of the `known` atoms."""
    facts = [(unfolded(Poly.of(atom)), atom.range) for atom in known if atom.definition]
    known_count = len(facts)
    bits = [atom for atom in sorted(goal.atoms()) if atom < 0]
    for bit in bits:  # which grows by the bits that the witnesses depend on
        if bit.witness is not None:
            facts.append((unfolded(Poly.of(bit.witness)), bit.witness.range))
            bits += [atom for atom in sorted(facts[-1][0].atoms()) if atom < 0 and atom not in bits]
    if not 0 < len(bits) <= MOST_BITS:
        return [({}, factored_range(goal))]

    found = []
    for case in all_cases(bits):
        in_case = [(poly.substitute(case), limits) for poly, limits in facts]
        for index in range(known_count):  # each is an integer, so its range rounds inwards
            if limits := extremes(in_case[index][0], in_case):
                in_case[index] = (in_case[index][0], (math.ceil(limits[0]), math.floor(limits[1])))
        if limits := extremes(goal.substitute(case), in_case):
            low, high = factored_range(goal.substitute(case))
            found.append((case, (max(low, limits[0]), min(high, limits[1]))))
    if not found:
        raise Unproved("what is assumed contradicts itself")
    return found
