"""Kinds of value as calls of the range checks in core/bounds.h.

The functions of VOCABULARY take what those of tools/checks/proofs/kinds.py take."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from text import wrap


@dataclass(frozen=True)
class Span:
    """Words below `bound`; or with a radix, one lane of a sum of `terms` numbers in digits."""

    offset: int  # in bytes
    count: int
    bound: int
    radix: int = 0
    terms: int = 1
    holds: bool = True  # or else the value must not be in this range

    def times(self, m: int) -> "Span":
        return replace(self, terms=m * self.terms) if self.radix else replace(
            self, bound=m * self.bound)


@dataclass(frozen=True)
class Layout:
    size: int
    spans: tuple[Span, ...]


def words(count: int, *, below: int, least: int = 0, scale: int = 1) -> Layout:
    if least < 0:
        raise NameError("no range check takes signed words")
    spans = [Span(0, count, below)] * (below < 1 << 64 * count)
    return Layout(8 * count, (*spans, *[Span(0, count, least, holds=False)] * (least > 0)))


def summed_digits(count: int, radix: int, *, terms: int, most: int, scale: int,
                  zeros: Sequence[int] = ()) -> Layout:
    assert all(at == zeros[0] + 8 * i for i, at in enumerate(zeros))
    unused = [Span(zeros[0], len(zeros), 0, radix, 0)] if zeros else []
    return Layout(max([8 * count - 8, *zeros]) + 4, (Span(0, count, most, radix, terms), *unused))


def record(*parts: tuple[int, Layout], size: int = 0) -> Layout:
    return Layout(max(size, *(at + part.size for at, part in parts)),
                  tuple(replace(span, offset=at + span.offset)
                        for at, part in parts for span in part.spans))


def several(count: int, kind: Layout, step: int = 0) -> Layout:
    return record(*((i * (step or kind.size), kind) for i in range(count)))


def complex_number(kind: Layout, step: int = 0) -> Layout:
    return several(2, kind, step)


VOCABULARY = {f.__name__: f for f in (words, summed_digits, record, several, complex_number)}


class Conditions:
    """Spells conditions on the words at `a`, and collects the tables of their bounds."""

    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self.bounds: dict[tuple[int, ...], str] = {}

    def of_span(self, span: Span, multiple: str) -> str:
        bits = span.radix or 64
        bound = tuple(span.bound >> bits * i & (1 << bits) - 1 for i in range(span.count))
        name = self.bounds.setdefault(bound, f"{self.prefix}{len(self.bounds)}")
        at = f"a + {span.offset // 8}".removesuffix(" + 0")
        if not span.radix:
            call = f"limb64_words_below({at}, {span.count}, {multiple}, {name})"
            return call if span.holds else f"!{call}"
        return (f"limb64_digits_within({at}, {span.offset % 8 // 4}, {span.count}, {span.radix}, "
                f"{multiple if span.terms else 0}, {name})")

    def of(self, *layouts: Layout) -> str:
        """For one layout, or for those of each magnitude m from 1 up."""
        calls = []
        for first, *others in zip(*(layout.spans for layout in layouts), strict=True):
            grows = any(span != first for span in others)
            multiples = [first.times(m) for m in range(2, len(layouts) + 1)]
            if first.terms > 1 or grows and others != multiples:
                raise ValueError("a bound is neither constant nor a multiple of m")
            calls.append(self.of_span(first, "m" if grows else "1"))
        return "\n            && ".join(calls) or "true"

    def tables(self) -> str:
        return "".join(wrap(f"static const uint64_t {name}[] = {{{', '.join(map(hex, bound))}}};")
                       for bound, name in self.bounds.items())
