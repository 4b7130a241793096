"""The prime fields, and the constants that their kernels need."""

from dataclasses import dataclass

import emit

DIGIT_BITS = 28
MAX_WEIGHT_PRODUCT = 9  # core/fp_kernels.h
DIGIT_FORM_BOUND = 56  # a reduced value in digits is below this many hundredths of p


def ceil_div(a: int, b: int) -> int:
    return -(-a // b)


def even(n: int) -> int:
    return n + n % 2


def balanced_digits(value: int, count: int) -> list[int]:
    """`value` in radix 2^28, with digits in [-2^27, 2^27)."""
    half = 1 << (DIGIT_BITS - 1)
    digits = []
    for _ in range(count):
        digits.append((value + half) % (2 * half) - half)
        value = (value - digits[-1]) >> DIGIT_BITS
    assert value == 0
    return digits


@dataclass(frozen=True)
class Field:
    """The field of p = 2^e2 * 3^e3 - 1."""

    e2: int
    e3: int

    @property
    def p(self) -> int:
        return (int(3**self.e3) << self.e2) - 1

    @property
    def bits(self) -> int:
        return self.p.bit_length()

    @property
    def name(self) -> str:
        return f"p{self.bits}"

    @property
    def limbs(self) -> int:
        return ceil_div(self.bits, 64)

    @property
    def used_digits(self) -> int:
        return ceil_div(self.bits + 1, DIGIT_BITS)

    @property
    def steps(self) -> int:
        """The least even number of reduction steps that keeps a product within its bound."""
        steps = even(self.used_digits)
        # |result| <= |product| / R + |quotient| * p / R, and |quotient| < 0.501 R.
        product = 2 * MAX_WEIGHT_PRODUCT * DIGIT_FORM_BOUND**2 * self.p
        while product >= (100 * DIGIT_FORM_BOUND - 5010) << (DIGIT_BITS * steps):
            steps += 2
        return steps

    def sizes(self) -> dict[str, int]:
        zero_digits = self.e2 // DIGIT_BITS
        # An Fp2 column is 2 * used_digits operand products, the reduction's, and a carry.
        terms = 2 * self.used_digits * MAX_WEIGHT_PRODUCT + self.used_digits - zero_digits + 1
        assert terms << (2 * DIGIT_BITS - 2) < 1 << 63
        assert 64 * self.limbs - self.bits >= 9
        return {
            "BITS": self.bits,
            "LIMBS": self.limbs,
            "ZERO_LIMBS": self.e2 // 64,
            "TWOS": self.e2,
            "ODD_LIMBS": ceil_div(((self.p + 1) >> self.e2).bit_length(), 64),
            "DIGITS": even(self.used_digits),
            "USED_DIGITS": self.used_digits,
            "ZERO_DIGITS": zero_digits,
            "STEPS": self.steps,
        }

    def tables(self) -> list[tuple[str, list[str]]]:
        """(C declaration, items) for each table."""
        sizes = self.sizes()
        values = {
            "p": self.p,
            "2p": 2 * self.p,
            "16p": 16 * self.p,
            "p_plus_1": self.p + 1,
            "odd": (self.p + 1) >> self.e2,
            "rr_words": pow(2, 2 * 64 * self.limbs, self.p),
            "rr_digits": pow(2, 2 * DIGIT_BITS * self.steps, self.p),
        }
        tables = [
            (f"const uint64_t limb64_{self.name}_{name}[{self.limbs}]",
             emit.words(value, self.limbs))
            for name, value in values.items()
        ]
        digits = balanced_digits(self.p + 1, self.used_digits)[sizes["ZERO_DIGITS"]:]
        digits += [0] * (-len(digits) % 4)
        tables.append((f"const int32_t limb64_{self.name}_digits[{len(digits)}]",
                       [str(digit) for digit in digits]))
        return tables


FIELDS = [Field(216, 137), Field(250, 159), Field(305, 192), Field(372, 239)]

LEGEND = """\
/* Per field, where p + 1 = odd * 2^TWOS:
 *
 *   BITS, LIMBS          the size of p in bits and in 64-bit words
 *   ZERO_LIMBS           low words of p + 1 that are zero
 *   ODD_LIMBS            words of `odd` that are not zero
 *   DIGITS, USED_DIGITS  28-bit digits in an element (even), and those that can be other than 0
 *   ZERO_DIGITS          low digits of p + 1 that are zero
 *   STEPS                digits that a reduction removes (even)
 *   rr_words, rr_digits  R^2 mod p for each form of core/fp_kernels.h
 *   digits               the other digits of p + 1, in [-2^27, 2^27), padded to whole vectors */
"""


def header() -> str:
    text = LEGEND
    for field in FIELDS:
        text += "\n"
        for name, value in field.sizes().items():
            text += f"#define LIMB64_{field.name.upper()}_{name} {value}\n"
    text += "\n#ifndef __ASSEMBLER__\n#include <stdint.h>\n"
    for field in FIELDS:
        text += "\n" + "".join(f"extern {declaration};\n" for declaration, _ in field.tables())
    return emit.header("core/fp_constants.h", text + "#endif\n")


def source() -> str:
    text = emit.BANNER + '#include "core/fp_constants.h"\n#include "core/build.h"\n'
    for field in FIELDS:
        text += f"\n#if LIMB64_FIELD_ON_{field.name.upper()}\n"
        for declaration, items in field.tables():
            text += emit.array(f"_Alignas(16) {declaration}", items, 4)
        text += "#endif\n"
    return text
