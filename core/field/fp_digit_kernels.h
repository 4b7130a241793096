/* The kernels of a pairing's field that only the form in digits has. There a reduction costs about
 * as much as a product, and a sum costs little but its loads. So one kernel takes a sum of
 * products, or all the sums of one step of a formula. In words, the formula takes that step by the
 * kernels of core/field/fp_tower_kernels.h, which also defines the magnitudes. */
#ifndef LIMB64_CORE_FIELD_FP_DIGIT_KERNELS_H
#define LIMB64_CORE_FIELD_FP_DIGIT_KERNELS_H

#include "core/field/fp_kernels.h"

typedef void limb64_fp_ternary(uint64_t *r, const uint64_t *a, const uint64_t *b,
                               const uint64_t *c);
typedef void limb64_fp_dot(uint64_t *r, const uint64_t *a, const uint64_t *b, const uint64_t *c,
                           const uint64_t *d);
typedef void limb64_fp_dot3(uint64_t *r, const uint64_t *a, const uint64_t *b, const uint64_t *c,
                            const uint64_t *d, const uint64_t *e, const uint64_t *f);
typedef void limb64_fp_cross(uint64_t *r, uint64_t *s, uint64_t *t, const uint64_t *a,
                             const uint64_t *b, const uint64_t *c);
typedef void limb64_fp_double_terms(uint64_t *r, uint64_t *s, uint64_t *a, uint64_t *b);
typedef void limb64_fp_add_terms(uint64_t *a, uint64_t *r, uint64_t *s, const uint64_t *b,
                                 const uint64_t *c);
typedef void limb64_fp_select(uint64_t *r, const uint64_t *rows, size_t count, size_t index,
                              uint64_t negate);

/* All are on elements. In brackets are the magnitudes of the results. A lone result may be any
 * operand, but several results overlap neither each other nor what is only read.
 *
 * Sums of products, over R, whose factors have magnitudes of at most 4:
 *   fp2_dot2       r = a b + c d, for ma mb + mc md <= 16              [1]
 *   fp2_dot3       r = a b + c d + e f, for ma = mc = me = 1           [1]
 * For a square in Fp4, from magnitude 1. With xi = XI + i:
 *   fp4_factors    r, s = a + b - XI i b, a + i b                      [3, 2]
 *   fp4_even       r = 3 (a - b + (XI - 1) i b) - 2c                   [1]
 *   fp4_odd        r = 6a + 2b                                         [1]
 *   fp4_odd_xi     r = 6 xi a + 2b                                     [1]
 * For the group law. These treat both parts alike, and so take Fp values too:
 *   cross_sums     r, s, t = b + c, a + b, a + c, from magnitude 2     [4, 4, 4]
 *   cross_terms    r, s, t -= b + c, a + b, a + c, from magnitude 1    [3, 3, 3]
 *   double_terms   r, s, a, b = b - 3a, 2a, b + a, 4b, likewise        [4, 2, 2, 4]
 *   add_terms      a, r, s = 3a, b + c, b - c, likewise                [3, 2, 2]
 *   select_row     r = rows[index], or zeros if index >= count. A row is three elements, and its
 *                  second is negated if `negate` is 1 rather than 0. Only `count` is public, and it
 *                  is at least 1. r overlaps no row.                   [those of the row] */
#define LIMB64_DIGIT_KERNELS(X, prefix)                                                            \
    X(prefix, limb64_fp_dot, fp2_dot2)                                                             \
    X(prefix, limb64_fp_dot3, fp2_dot3)                                                            \
    X(prefix, limb64_fp_butterfly, fp4_factors)                                                    \
    X(prefix, limb64_fp_ternary, fp4_even)                                                         \
    X(prefix, limb64_fp_binary, fp4_odd)                                                           \
    X(prefix, limb64_fp_binary, fp4_odd_xi)                                                        \
    X(prefix, limb64_fp_cross, cross_sums)                                                         \
    X(prefix, limb64_fp_cross, cross_terms)                                                        \
    X(prefix, limb64_fp_double_terms, double_terms)                                                \
    X(prefix, limb64_fp_add_terms, add_terms)                                                      \
    X(prefix, limb64_fp_select, select_row)

typedef struct {
    LIMB64_KERNEL_MEMBERS(LIMB64_DIGIT_KERNELS)
} limb64_digit_kernels;

#endif
