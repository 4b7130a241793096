"""The digits of the neon strategy for P-256 and P-384. ecc/contracts.ini has their bounds."""

import declared
import ecc
import emit

# For each curve: the bits of a digit, and whether X and Y are carried after each formula.
FORMS = {"p256": (29, True), "p384": (28, False)}


def form(curve: ecc.Curve, width: int, carries: bool) -> str:
    digits = -(-curve.bits // width)
    terms = [(exponent // width, sign << exponent % width)
             for exponent, sign in sorted(curve.terms.items()) if exponent]

    # The shape that the assembly is written for.
    places = [place for place, _ in terms]
    assert len(places) == 4 and places[0] in (1, 3) and places[1] >= 3
    assert places[3] == digits - 1 and (digits % 2 or not carries)
    return f"{digits}, {width}, {int(carries)}, " + ", ".join(
        f"{place}, {factor:#x}" for place, factor in terms)


def outputs() -> dict[str, str]:
    path = "asm/aarch64/ecc/neon_constants.h"
    body = ("/* The digits, their bits, whether points are carried, and then the place and the\n"
            " * factor of each term of p + 1. */\n")
    for name, keys in declared.fields("ecc").items():
        body += (f"#define LIMB64_{name.upper()}_NEON_FORM \\\n"
                 f"    {form(ecc.Curve(keys), *FORMS[name])}\n")
    return {path: emit.header(path, body)}
