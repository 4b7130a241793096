"""The meaning of the vector instructions."""

import operator

from general import TABLES, Meaning, access, means
from integers import Integer, quotient
from machine import WIDTHS, Machine, immediate, register
from words import (Word, bitwise, choose, extend, invert, is_negative, is_zero, join, low_product,
                   shift_left, shift_right)

VECTOR: list[tuple[str, Meaning]] = []


def lane_width(operand: str) -> int:
    parts = register(operand)
    return WIDTHS[parts["lane"] or parts["kind"]]


def lanes(m: Machine, operand: str, count: int = 0, upper: str = "") -> list[Word]:
    """All of its lanes, or those of its upper half. One lane or an immediate is repeated."""
    if operand[0] == "#":
        return [Word(64, immediate(operand))] * count
    word, width = m.get(operand), lane_width(operand)
    if operand.endswith("]"):
        return [word] * count
    return [word.bits(at, width) for at in range(64 if upper else 0, word.width, width)]


def put(m: Machine, to: str, values: list[Integer]) -> None:
    m.set(to, join(*(Word(lane_width(to), value) for value in values)))


def accumulate(m: Machine, to: str, kind: str, values: list[Integer]) -> None:
    """`kind` is a to add to the lanes, s to subtract from them, or else they are replaced."""
    if kind in ("a", "s"):
        values = [old.loose() + new * (1 if kind == "a" else -1)
                  for old, new in zip(lanes(m, to), values, strict=True)]
    put(m, to, values)


def pairs(m: Machine, left: str, right: str, upper: str = "") -> list[tuple[Word, Word]]:
    first = lanes(m, left, upper=upper)
    return list(zip(first, lanes(m, right, len(first), upper), strict=True))


# ---- Arithmetic ----------------------------------------------------------------------------------

@means("(add|sub)", VECTOR)
def add(m: Machine, name: str, to: str, left: str, right: str) -> None:
    put(m, to, [x.loose() + y.loose() * (1 if name == "add" else -1)
                for x, y in pairs(m, left, right)])


@means("neg", VECTOR)
def negate(m: Machine, to: str, source: str) -> None:
    put(m, to, [0 - x.loose() for x in lanes(m, source)])


@means("addp", VECTOR)
def add_neighbours(m: Machine, to: str, *sources: str) -> None:
    both = [x.loose() for source in sources for x in lanes(m, source)]
    put(m, to, [x + y for x, y in zip(both[::2], both[1::2])])


@means("([su])(add|sub)([lw])(2?)", VECTOR)
def add_long(m: Machine, sign: str, name: str, kind: str, upper: str, to: str, left: str,
             right: str) -> None:
    first = ([x.read(sign == "s") for x in lanes(m, left, upper=upper)] if kind == "l"
             else [x.loose() for x in lanes(m, left)])
    put(m, to, [x + y.read(sign == "s") * (1 if name == "add" else -1)
                for x, y in zip(first, lanes(m, right, upper=upper), strict=True)])


@means("m(?:ul|l([as]))", VECTOR)
def multiply(m: Machine, kind: str, to: str, left: str, right: str) -> None:
    accumulate(m, to, kind, [low_product(x, y) for x, y in pairs(m, left, right)])


@means("([su])m(?:ul|l([as]))l(2?)", VECTOR)
def multiply_long(m: Machine, sign: str, kind: str, upper: str, to: str, left: str,
                  right: str) -> None:
    accumulate(m, to, kind, [x.read(sign == "s") * y.read(sign == "s")
                             for x, y in pairs(m, left, right, upper)])


@means("sq(r?)dmulh", VECTOR)
def multiply_high(m: Machine, rounds: str, to: str, left: str, right: str) -> None:
    width = lane_width(to)
    highs = [quotient(x.read(True) * y.read(True) * 2 + (bool(rounds) << width - 1), width)
             for x, y in pairs(m, left, right)]
    # Only the square of the least number saturates, and that exceeds the greatest by 1.
    put(m, to, [high - 1 + is_negative(high - (1 << width - 1)) for high in highs])


@means("cm(eq|hi|tst)", VECTOR)
def compare(m: Machine, name: str, to: str, left: str, right: str) -> None:
    def holds(x: Word, y: Word) -> Integer:
        if name == "hi":
            return is_negative(y.read(False) - x.read(False))
        if name == "eq":
            return is_zero(Word(x.width, x.loose() - y.loose()))
        return 1 - is_zero(bitwise(operator.and_, x, y))

    put(m, to, [0 - holds(x, y) for x, y in pairs(m, left, right)])


# ---- Shifts --------------------------------------------------------------------------------------

def shifted_down(word: Word, amount: int, signed: bool, rounds: str) -> Word:
    if rounds:
        return Word(word.width, quotient(word.read(signed) + (1 << amount - 1), amount))
    return shift_right(word, amount, signed)


@means("shl", VECTOR)
def shift_up(m: Machine, to: str, source: str, by: str) -> None:
    m.set(to, join(*(shift_left(x, immediate(by)) for x in lanes(m, source))))


@means("([su])shll(2?)", VECTOR)
def shift_up_long(m: Machine, sign: str, upper: str, to: str, source: str, by: str) -> None:
    words, amount = lanes(m, source, upper=upper), immediate(by)
    if sign == "u" and amount == 0:  # which may only move signed digits apart
        return m.set(to, join(*(extend(x, 2 * x.width, False) for x in words)))
    put(m, to, [x.read(sign == "s") * (1 << amount) for x in words])


@means("([su])(r?)s(hr|ra)", VECTOR)
def shift_down(m: Machine, sign: str, rounds: str, kind: str, to: str, source: str,
               by: str) -> None:
    words = [shifted_down(x, immediate(by), sign == "s", rounds) for x in lanes(m, source)]
    if kind == "ra":
        accumulate(m, to, "a", [word.loose() for word in words])
    else:
        m.set(to, join(*words))


@means("(?:xtn|(r?)shrn)(2?)", VECTOR)
def narrow(m: Machine, rounds: str, upper: str, to: str, source: str, by: str = "#0") -> None:
    width, amount = lane_width(to), immediate(by)
    words = [(Word(x.width, x.loose() + (1 << amount - 1)) if rounds else x).bits(amount, width)
             for x in lanes(m, source)]
    m.set(to, join(m.get(to).bits(0, 64 if upper else 0), *words))


# ---- Bits ----------------------------------------------------------------------------------------

def repeated(m: Machine, to: str, value: str, shift: str = "lsl #0") -> Word:
    lane = m.shifted(lane_width(to), value, shift)
    return join(*[lane] * (m.width(to) // lane.width))


@means("(and|orr|eor|bic|orn)", VECTOR)
def logic(m: Machine, name: str, to: str, *sources: str) -> None:
    left, right = ((m.get(to), repeated(m, to, *sources)) if sources[0][0] == "#"
                   else map(m.get, sources))
    m.set(to, bitwise(TABLES[name], left, right))


@means("mvn", VECTOR)
def complement(m: Machine, to: str, source: str) -> None:
    m.set(to, invert(m.get(source)))


@means("(bsl|bit|bif)", VECTOR)
def select(m: Machine, name: str, to: str, left: str, right: str) -> None:
    order = {"bsl": (to, left, right), "bit": (right, left, to), "bif": (right, to, left)}[name]
    words = []
    for at in range(0, m.width(to), 32):
        mask, if_one, if_zero = (m.get(operand).bits(at, 32) for operand in order)
        bit = mask.mask()
        words.append(choose(bit, if_one, if_zero) if bit else bitwise(
            TABLES["orr"], bitwise(TABLES["and"], if_one, mask),
            bitwise(TABLES["bic"], if_zero, mask)))
    m.set(to, join(*words))


# ---- Moves ---------------------------------------------------------------------------------------

@means("(movi|mvni)", VECTOR)
def move_immediate(m: Machine, name: str, to: str, *value: str) -> None:
    word = repeated(m, to, *value)
    m.set(to, invert(word) if name == "mvni" else word)


@means("(mov|fmov|ins|umov|smov)", VECTOR)
def move(m: Machine, name: str, to: str, source: str) -> None:
    m.set(to, extend(m.get(source), m.width(to), name == "smov"))


@means("dup", VECTOR)
def duplicate(m: Machine, to: str, source: str) -> None:
    lane = m.get(source).bits(0, lane_width(to))
    m.set(to, join(*[lane] * (m.width(to) // lane.width)))


@means("ld1r", VECTOR)
def load_duplicated(m: Machine, target: str, place: str, step: str | None = None) -> None:
    def transfer(to: str, address: int) -> int:
        lane = m.load(address, lane_width(to) // 8)
        m.set(to, join(*[lane] * (m.width(to) // lane.width)))
        return lane.width // 8

    access(m, [target.strip("{}")], place, step, transfer)


@means("ext", VECTOR)
def extract(m: Machine, to: str, low: str, high: str, at: str) -> None:
    m.set(to, join(m.get(low), m.get(high)).bits(8 * immediate(at), m.width(to)))


@means("rev64", VECTOR)
def reverse(m: Machine, to: str, source: str) -> None:
    words, last = lanes(m, source), 64 // lane_width(to) - 1
    m.set(to, join(*(words[i ^ last] for i in range(len(words)))))


@means("(uzp|zip|trn)([12])", VECTOR)
def permute(m: Machine, name: str, part: str, to: str, left: str, right: str) -> None:
    both, second = pairs(m, left, right), int(part) - 1
    if name == "uzp":
        words = (lanes(m, left) + lanes(m, right))[second::2]
    else:
        half = len(both) // 2
        taken = both[second::2] if name == "trn" else both[second * half:][:half]
        words = [word for pair in taken for word in pair]
    m.set(to, join(*words))
