/* The further kernels of a pairing's field, beside those of core/field/fp_kernels.h. The curve is
 * y^2 = x^3 + b, its twist has the constant b', and Fp6 is Fp2[v] / (v^3 - xi).
 *
 *               in words                               in digits
 *   Fp value    LIMBS words, below p                   an Fp2 element with imaginary digits of 0
 *   element     both parts below p                     of magnitude at most 15
 *   raw sum     both parts below 2p                    an ordinary sum
 *   product     two wide values, each below p * R,     an element: the product is already reduced
 *               that stand for themselves / R
 *
 * So code that is right for both forms delays reductions for the sake of words, and keeps track of
 * magnitudes for the sake of digits. Here both factors may have magnitude 4, a subtrahend may have
 * any magnitude, and a value of magnitude m in digits lies in (-0.76mp, 0.76mp). A result may be
 * any operand of its own type, unless its contract says otherwise. */
#ifndef LIMB64_CORE_FIELD_FP_TOWER_KERNELS_H
#define LIMB64_CORE_FIELD_FP_TOWER_KERNELS_H

#include "core/field/fp_digit_kernels.h"

typedef void limb64_fp_unary_pair(uint64_t *r, const uint64_t *a, uint64_t *s, const uint64_t *c);
typedef void limb64_fp_binary_pair(uint64_t *r, const uint64_t *a, const uint64_t *b, uint64_t *s,
                                   const uint64_t *c, const uint64_t *d);

/* In brackets, the magnitude of the result, where m is that of an operand. Products are of
 * Montgomery forms, so divided by R. Reducing gives magnitude 1 from any magnitude, and in words is
 * a copy.
 *
 * On Fp values:
 *   fp_add, fp_sub    r = a + b, a - b                          [ma + mb]
 *   fp_mul, fp_sqr    r = a b, a^2                              [1]
 *   fp_mul_pair       r = a b and s = c d; r is not s, c or d   [1]
 *   fp_sqr_pair       r = a^2 and s = c^2; r is not s or c      [1]
 *   fp_dot            r = a b + c d                             [2]
 *   fp_mul_3b         r = 3b a, from any magnitude                 [1]
 * On elements:
 *   fp2_add_raw       r = a + b as a raw sum, which only fp2_mul_lazy and fp2_sqr_lazy take
 *   fp2_conj          r = a0 - a1 i                             [m]
 *   fp2_mul_fp        r = a b, for an Fp value b                [1]
 *   fp2_mul_xi        r = xi a                                  [2m]
 *   fp2_mul_3b        r = 3b' a, for m <= 4                     [1]
 *   fp2_reduce        r = a                                     [1]
 * On products, where r, a, b and c are products unless they are marked as elements by a prime:
 *   fp2_mul_lazy      r = a' b'                                 [1]
 *   fp2_sqr_lazy      r = a'^2                                  [1]
 *   lazy_add, _sub    r = a + b, a - b                          [ma + mb]
 *   lazy_sub2         r = a - b - c                             [ma + mb + mc]
 *   lazy_add_xi       r = a + xi b                              [ma + 2mb]
 *   lazy_reduce       r' = a, reduced                           [1]
 *   lazy_triple_add   r' = 3a + 2b', for 3ma + 2mb <= 15        [1]
 *   lazy_triple_sub   r' = 3a - 2b', likewise                   [1] */
#define LIMB64_TOWER_KERNELS(X, prefix)                                                            \
    X(prefix, limb64_fp_binary, fp_add)                                                            \
    X(prefix, limb64_fp_binary, fp_sub)                                                            \
    X(prefix, limb64_fp_binary, fp_mul)                                                            \
    X(prefix, limb64_fp_unary, fp_sqr)                                                             \
    X(prefix, limb64_fp_binary_pair, fp_mul_pair)                                                  \
    X(prefix, limb64_fp_unary_pair, fp_sqr_pair)                                                   \
    X(prefix, limb64_fp_dot, fp_dot)                                                               \
    X(prefix, limb64_fp_unary, fp_mul_3b)                                                          \
    X(prefix, limb64_fp_binary, fp2_add_raw)                                                       \
    X(prefix, limb64_fp_unary, fp2_conj)                                                           \
    X(prefix, limb64_fp_binary, fp2_mul_fp)                                                        \
    X(prefix, limb64_fp_unary, fp2_mul_xi)                                                         \
    X(prefix, limb64_fp_unary, fp2_mul_3b)                                                         \
    X(prefix, limb64_fp_unary, fp2_reduce)                                                         \
    X(prefix, limb64_fp_binary, fp2_mul_lazy)                                                      \
    X(prefix, limb64_fp_unary, fp2_sqr_lazy)                                                       \
    X(prefix, limb64_fp_binary, lazy_add)                                                          \
    X(prefix, limb64_fp_binary, lazy_sub)                                                          \
    X(prefix, limb64_fp_ternary, lazy_sub2)                                                        \
    X(prefix, limb64_fp_binary, lazy_add_xi)                                                       \
    X(prefix, limb64_fp_unary, lazy_reduce)                                                        \
    X(prefix, limb64_fp_binary, lazy_triple_add)                                                   \
    X(prefix, limb64_fp_binary, lazy_triple_sub)

/* For these fields, every limb64_fp_kernels is the `base` of one of these. */
typedef struct {
    limb64_fp_kernels base;
    LIMB64_KERNEL_MEMBERS(LIMB64_TOWER_KERNELS)
    const limb64_digit_kernels *digits; /* NULL in words */
} limb64_tower_kernels;

#endif
