"""Montgomery's product for a modulus m that is data, as an equation r R = a b + q m of integers."""

from calls import Call
from integers import residue
from moduli import set_up
from polynomial import Poly, Range
from program import Unproved
from subroutines import use_summaries


def start(call: Call) -> None:
    """Completes the modulus, and lets proved subroutines stand in for their code."""
    modulus, place, prefix = call.kinds["m"], call.places["m"], call.function.rpartition("_")[0]
    set_up(modulus, place, f"{prefix}_setup")
    use_summaries(call.m, prefix, modulus, place.at)
    call.scratch += modulus.scratch(place.at)
    call.skips_no_access = True


def quotient_of(call: Call, r: Poly, product: Poly) -> Range:
    """Shows that r R = product + q m for an integer q. Gives the range of q."""
    m, = call["m"].atoms()
    radix: int = 1 << call.kinds["m"].radix_bits
    q, rest = (r * radix - product).divided(m)
    call.require_equal("r", rest, Poly())
    if any(coefficient.denominator != 1 for _, coefficient in q):
        raise Unproved("r is not shown to be right: the quotient may have a fraction")
    return q.range()


def product(call: Call) -> None:
    start(call)
    least_q, most_q = quotient_of(call, call.finish()["r"], call["a"] * call["b"])

    # For 0 <= b < m, r R / m = a (b / m) + q lies between q and a + q.
    (least, most), radix = call.kinds["a"].bounds, 1 << call.kinds["m"].radix_bits
    may_be_negative = call.kinds["r"].bounds[0] < 0
    if most + most_q >= 2 * radix or may_be_negative and least + least_q <= -radix:
        raise Unproved("r is not shown to lie in (-m, 2 m) for a b in [0, m)")


def repeated_square(call: Call) -> None:
    """For a count of 2. The invariant stands after a square: the first is of a, and the second of
    any form in r."""
    start(call)
    call.scope["form"] = call.results["r"][0]
    call.first_state, call.varying = call.state(), set()
    quotient_of(call, call.to_head()["power"], call["a"] ** 2)
    call.first_state = call.state()
    call.varying -= {at for at, (word, _) in call.m.memory.items() if word in call.callers.values()}
    forgotten = len(call.varying)
    power = call.generalise()["power"]
    quotient_of(call, call.to_head()["power"], power ** 2)
    if len(call.varying) > forgotten:
        raise Unproved("a later square leaves data where the first does not")
    power = call.generalise()["power"]
    call.require_equal("r", call.finish()["r"], power)


def with_returned_word(call: Call, name: str, signed: bool) -> Poly:
    """A result of n words, with the word that is returned above them."""
    low, weight = Poly.of(call.finish()[name]), 1 << 64 * int(call["n"])
    return low + residue(call.m.get("x0").read(signed)) * weight


def row(call: Call) -> None:
    call.require_equal("t", with_returned_word(call, "t", False),
                       call["t"] + call["a"] * call["word"])


def to_words(call: Call) -> None:
    call.require_equal("r", with_returned_word(call, "r", True), call["a"])
