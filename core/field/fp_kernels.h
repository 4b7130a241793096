/* The interface between a prime field and a strategy. Fp2 is Fp[i] / (i^2 + 1).
 *
 * Forms. A strategy keeps an Fp2 element x as x * R, in one of two forms:
 *
 *   words   R = 2^(64 * LIMBS). The real part in LIMBS unsigned words, least significant first,
 *           then the imaginary part. An Fp kernel works on one such part. A wide value is
 *           2 * LIMBS words.
 *   digits  R = 2^(28 * STEPS). DIGITS pairs of int32_t (real, imaginary) in radix 2^28, least
 *           significant first. An Fp kernel works on both parts at once, as two lanes. A wide value
 *           is 2 * DIGITS pairs of int64_t column sums, of which the last is zero.
 *
 * Magnitudes. Sums are not reduced. A reduced result has magnitude 1, and a sum or difference has
 * the sum of its operands' magnitudes. The table below gives the range of each magnitude, and the
 * limits of each kernel. It calls the magnitude of an operand a `ma`. Its formulas are of the
 * values that the forms stand for, modulo p, so in the forms a product is divided by R.
 *
 * Every kernel runs in constant time. Buffers are 16-byte aligned, but for the imaginary part of
 * an element in words. A result overlaps nothing, except that it may be an operand where the table
 * says so. Two results are never the same. */
#ifndef LIMB64_CORE_FIELD_FP_KERNELS_H
#define LIMB64_CORE_FIELD_FP_KERNELS_H

#include <stdint.h>

#include "core/strategy/dispatch.h"

typedef enum { LIMB64_FORM_WORDS, LIMB64_FORM_DIGITS } limb64_fp_form;

typedef void limb64_fp_unary(uint64_t *r, const uint64_t *a);
typedef void limb64_fp_binary(uint64_t *r, const uint64_t *a, const uint64_t *b);
typedef void limb64_fp_butterfly(uint64_t *sum, uint64_t *difference, const uint64_t *a,
                                 const uint64_t *b);

/* The contracts. scripts/generate writes this comment from fp_contracts.ini.
 *
 * Kinds of value:
 *   part(m)     An Fp value of magnitude m. In words it is below p if IS_TOWER, since such a
 *               prime has no room for sums, and otherwise in [0, 2 m p). In digits it is a sum
 *               of m values, each added or subtracted whole, that have digits in [-2^27, 2^27)
 *               and lie within PERCENT hundredths of p from 0. So two of its digits differ by
 *               less than m 2^28.
 *   element(m)  An element of Fp2, whose two parts have magnitude m.
 *   lanes(m)    One part in words, and two side by side in digits.
 *   factor(m)   The same, but in words it may be any LIMBS words.
 *   wide(most)  A product that is not reduced. In words it is below `most`. In digits it keeps
 *               the bounds of two factors whose magnitudes multiply to MAX_FACTORS.
 *
 * Kernels, with their arguments in order:
 *   mul_wide    r = a * b, as integers.
 *               r: wide(R * R); a: factor(ma); b: factor(mb)
 *               needs max(ma, mb) <= MAX_FACTOR and ma * mb <= MAX_FACTORS
 *   sqr_wide    r = a * a, as integers.
 *               r: wide(R * R); a: factor(ma)
 *               needs ma * ma <= MAX_FACTORS
 *   redc        r = a, reduced.
 *               r: lanes(1); a: wide(p * R)
 *   fp2_add     r = a + b. r may be a or b.
 *               r: element(ma + mb); a: element(ma); b: element(mb)
 *               needs ma + mb <= MAX_MAGNITUDE
 *   fp2_sub     r = a - b. r may be a or b.
 *               r: element(ma + mb); a: element(ma); b: element(mb)
 *               needs ma + mb <= MAX_MAGNITUDE and (IS_TOWER or ma >= 1 and mb == 1)
 *   fp2_addsub  r = a + b and s = a - b. r may be a or b. s may be a or b.
 *               r: element(ma + mb); s: element(ma + mb); a: element(ma); b: element(mb)
 *               needs ma + mb <= MAX_MAGNITUDE and (IS_TOWER or ma >= 1 and mb == 1)
 *   fp2_mul     r = a * b. r may be a or b.
 *               r: element(1); a: element(ma); b: element(mb)
 *               needs max(ma, mb) <= MAX_FACTOR and ma * mb <= MAX_FACTORS
 *   fp2_sqr     r = a * a. r may be a.
 *               r: element(1); a: element(ma)
 *               needs ma * ma <= MAX_FACTORS
 *
 * Numbers:
 *   IS_TOWER       false for p434, p503, p610 and p751; true for bls12_381, alt_bn128 and
 *                  fp254bnb
 *   LIMBS          7 for p434; 8 for p503; 10 for p610; 12 for p751; 6 for bls12_381; 4 for
 *                  alt_bn128 and fp254bnb
 *   MAX_MAGNITUDE  15
 *   MAX_FACTOR     4
 *   MAX_FACTORS    9 for p434, p503, p610 and p751; 16 for bls12_381, alt_bn128 and fp254bnb
 *   PERCENT        56 for p434, p503, p610 and p751; 76 for bls12_381, alt_bn128 and fp254bnb */

/* The kernels, for core/strategy/dispatch.h. */
#define LIMB64_FP_KERNELS(X, prefix)                                                               \
    X(prefix, limb64_fp_binary, mul_wide)                                                          \
    X(prefix, limb64_fp_unary, sqr_wide)                                                           \
    X(prefix, limb64_fp_unary, redc)                                                               \
    X(prefix, limb64_fp_binary, fp2_add)                                                           \
    X(prefix, limb64_fp_binary, fp2_sub)                                                           \
    X(prefix, limb64_fp_butterfly, fp2_addsub)                                                     \
    X(prefix, limb64_fp_binary, fp2_mul)                                                           \
    X(prefix, limb64_fp_unary, fp2_sqr)

/* One strategy for one field. */
typedef struct {
    limb64_fp_form form;
    LIMB64_KERNEL_MEMBERS(LIMB64_FP_KERNELS)
} limb64_fp_kernels;

#endif
