// The `neon` strategy for the SIKE primes: their Montgomery reduction. common/neon_kernels.inc has
// the kernels, and common/neon_digits.inc the form of an element and the meaning of h.
//
// The result is (T + q p) / R, for a product T and a quotient q of STEPS digits. As p = -1 mod
// 2^28, q[i] is just the signed digit of column i. Then q[i] p = q[i] (p + 1) - q[i] is added in
// two parts. Taking q[i] from its column is what a signed carry does anyway. The product by p + 1
// skips the ZERO_DIGITS low digits of that, which are 0.
//
// Columns. The magnitudes of two operands multiply to at most 9. So with n = USED_DIGITS, a column
// of T is at most 18n h^2, as common/neon_product.inc shows. The reduction adds n - ZERO_DIGITS
// products of signed digits, each at most h^2, and a carry. The total is below 512 h^2 = 2^63:
//
//      field   n   ZERO_DIGITS   STEPS   column, in h^2          p / R       |T| / R
//      p434    16       7          16    288 +  9 + 1 = 298      2^-14.9     < 0.001 p
//      p503    18       8          20    324 + 10 + 1 = 335      2^-58.0     < 0.001 p
//      p610    22      10          22    396 + 12 + 1 = 409      2^-6.7      < 0.055 p
//      p751    27      13          28    486 + 14 + 1 = 501      2^-33.2     < 0.001 p
//
// Value. An operand of magnitude m is below 0.56 m p, so |T| < 2 * 9 * (0.56 p)^2, which gives the
// last column of the table. With signed digits, |q| < 0.501 R. So the result is below 0.556 p, and
// has magnitude 1. tools/derive/fields.py checks both bounds for every prime.

#include "asm/aarch64/common/asm.inc"

#if LIMB64_TARGET_NEON

#include "asm/aarch64/common/neon_kernels.inc"

#include "asm/aarch64/sike/neon_fp2.inc"

// The pairs of columns that a reduction goes through.
#define REDUCED_PAIRS (STEPS / 2 + PAIRS)

// Register ranges: the digits of p + 1 that are not 0, and those of q.
#define MODULUS_DIGITS (USED_DIGITS - ZERO_DIGITS)
#define MODULUS COLUMNS_END
#define QUOTIENT (MODULUS + 4)

.macro  gather_from_slots k
        load_slot \k
        combine_slot \k
.endm

.macro  gather_from_wide k
    .if \k < 2 * PAIRS
        OP(ldp Q(EVEN(\k)), Q(ODD(\k)), AT(left, 32 * \k))
    .else
        OP(movi V(EVEN(\k)).2d, #0)
        OP(movi V(ODD(\k)).2d, #0)
    .endif
.endm

// Carries into pair k and through it.
.macro  carry_column_pair k
    .if \k > 0
        carry_signed EVEN(\k), ODD(\k - 1)
    .endif
        carry_signed ODD(\k), EVEN(\k)
.endm

// A pair above the low STEPS columns gives a vector of the result, with digits in [-h, h), to the
// macro `output`. The last carry is dropped. It is 0, since the result is below p and so fits.
.macro  output_column_pair k, output
    .if 2 * \k >= STEPS
        signed_digits SPARE(\k), EVEN(\k), ODD(\k)
        \output SPARE(\k), EVEN(\k), %(16 * (\k - STEPS / 2))
    .endif
.endm

// Column `sum` += digit i of q times digit j of p + 1.
.macro  sike_quotient_term sum, i, j
    .if (\j >= ZERO_DIGITS) && (\j < USED_DIGITS)
        add_digit_times_constant \sum, QUOTIENT, \i, MODULUS, \j - ZERO_DIGITS
    .endif
.endm

// Adds the terms of q (p + 1) to pair k. They need no digit of q above 2k + 1 - ZERO_DIGITS, which
// pair k - 3 has given by then.
.macro  sike_quotient_terms k
        for     i, 0, STEPS, sike_quotient_term EVEN(\k), i, %(2 * \k - i)
        for     i, 0, STEPS, sike_quotient_term ODD(\k), i, %(2 * \k + 1 - i)
.endm

// The low pairs give the digits of q, and the others those of the result.
.macro  sike_column_digits k, output
    .if 2 * \k < STEPS
        signed_digits QUOTIENT + \k, EVEN(\k), ODD(\k)
    .else
        output_column_pair \k, \output
    .endif
.endm

// Round k of a reduction, for k from -1 to REDUCED_PAIRS + 1. Four pairs are each at another step.
.macro  reduction_round k, gather, terms, carries, digits, output
        begin_interleave
            begin_interleave
            within  \k,     REDUCED_PAIRS, \terms
            interleave_with
            within  \k + 1, REDUCED_PAIRS, \gather
            end_interleave
        interleave_with
            begin_interleave
            within  \k - 1, REDUCED_PAIRS, \carries
            interleave_with
            within  \k - 2, REDUCED_PAIRS, \digits, \output
            end_interleave
        end_interleave
.endm

// Clobbers `right`, and the vectors below REDUCTION_END.
.macro  sike_neon_reduction field, source, output, tail
        \tail
        load_constant_digits MODULUS, (MODULUS_DIGITS + 3) / 4, limb64_\field\()_digits
        for     k, -1, REDUCED_PAIRS + 2, reduction_round k, gather_\source, sike_quotient_terms, \
                carry_column_pair, sike_column_digits, \output
.endm

// All the kernels of one field. The sizes are those of core/field/fp_constants.h.
.macro  sike_neon_field field, all_digits, in_use, zeros, removed
        .set    PAIRS, \all_digits / 2
        .set    USED_DIGITS, \in_use
        .set    ZERO_DIGITS, \zeros
        .set    STEPS, \removed
        .set    REDUCTION_END, QUOTIENT + STEPS / 2
    .if (ZERO_DIGITS < 6) || (MODULUS_DIGITS > 16) || (PAIRS > 14) || (STEPS > 32)
        .error  "this prime has too few zero digits, or its digits do not fit the registers"
    .endif
        neon_kernels \field, sike_neon_reduction

// void fp2_mul(fp2 *result, const fp2 *left, const fp2 *right)
// result = left * right / R in Fp2, of magnitude 1.
        begin_neon_product KERNEL(fp2_mul), %(PAIRS - 7), %(SHARED(PAIRS))
        fp2_product_columns
        sike_neon_reduction \field, from_slots, output_element
        end_neon_product KERNEL(fp2_mul)
.endm

#define EACH_FIELD_IF(F) LIMB64_BUILDS(F, NEON)
#define EACH_FIELD(F, f) \
    sike_neon_field f, LIMB64_##F##_DIGITS, LIMB64_##F##_USED_DIGITS, LIMB64_##F##_ZERO_DIGITS, \
    LIMB64_##F##_STEPS
#include "core/strategy/each/sike.inc"

#endif
