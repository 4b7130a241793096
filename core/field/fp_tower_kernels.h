/* The further kernels of a pairing's field, beside those of core/field/fp_kernels.h. The curve is
 * y^2 = x^3 + B, its twist has the constant TWIST_B, and Fp6 is Fp2[v] / (v^3 - XI).
 *
 * In words a sum is reduced and a lazy product is not. In digits it is the other way round. So code
 * that is right for both forms delays reductions for the sake of words, and keeps track of
 * magnitudes for the sake of digits. */
#ifndef LIMB64_CORE_FIELD_FP_TOWER_KERNELS_H
#define LIMB64_CORE_FIELD_FP_TOWER_KERNELS_H

#include "core/field/fp_digit_kernels.h"

typedef void limb64_fp_unary_pair(uint64_t *r, const uint64_t *a, uint64_t *s, const uint64_t *c);
typedef void limb64_fp_binary_pair(uint64_t *r, const uint64_t *a, const uint64_t *b, uint64_t *s,
                                   const uint64_t *c, const uint64_t *d);

/* The contracts. scripts/generate writes this comment from fp_tower_contracts.ini.
 *
 * Kinds of value:
 *   value(m)    An Fp value. In words it is one part, and in digits an element whose imaginary
 *               digits are 0.
 *   raw_sum(m)  In words two parts below 2p, and in digits an element.
 *   lazy(m)     A product. In words it is two wide values below p R, and in digits an element.
 *
 * Kernels, with their arguments in order:
 *   fp_add           r = a + b. r may be a or b.
 *                    r: value(ma + mb); a: value(ma); b: value(mb)
 *                    needs ma + mb <= MAX_MAGNITUDE
 *   fp_sub           r = a - b. r may be a or b.
 *                    r: value(ma + mb); a: value(ma); b: value(mb)
 *                    needs ma + mb <= MAX_MAGNITUDE
 *   fp_mul           r = a * b. r may be a or b.
 *                    r: value(1); a: value(ma); b: value(mb)
 *                    needs max(ma, mb) <= MAX_FACTOR
 *   fp_sqr           r = a * a. r may be a.
 *                    r: value(1); a: value(ma)
 *                    needs ma <= MAX_FACTOR
 *   fp_mul_pair      r = a * b and s = c * d. r may be a or b. s may be a, b, c or d.
 *                    r: value(1); a: value(ma); b: value(mb); s: value(1); c: value(mc);
 *                    d: value(md)
 *                    needs max(ma, mb, mc, md) <= MAX_FACTOR
 *   fp_sqr_pair      r = a * a and s = c * c. r may be a. s may be a or c.
 *                    r: value(1); a: value(ma); s: value(1); c: value(mc)
 *                    needs max(ma, mc) <= MAX_FACTOR
 *   fp_dot           r = a * b + c * d. r may be a, b, c or d.
 *                    r: value(2); a: value(ma); b: value(mb); c: value(mc); d: value(md)
 *                    needs max(ma, mb, mc, md) <= MAX_FACTOR
 *   fp_mul_3b        r = 3 * B * a. r may be a.
 *                    r: value(1); a: value(ma)
 *   fp2_add_raw      r = a + b. r may be a or b.
 *                    r: raw_sum(ma + mb); a: element(ma); b: element(mb)
 *                    needs ma + mb <= MAX_MAGNITUDE
 *   fp2_conj         r = a0 - a1 i. r may be a.
 *                    r: element(ma); a: element(ma)
 *   fp2_mul_fp       r = a * b. r may be a.
 *                    r: element(1); a: element(ma); b: value(mb)
 *                    needs max(ma, mb) <= MAX_FACTOR
 *   fp2_mul_xi       r = XI * a. r may be a.
 *                    r: element(2 * ma); a: element(ma)
 *                    needs 2 * ma <= MAX_MAGNITUDE
 *   fp2_mul_3b       r = 3 * TWIST_B * a. r may be a.
 *                    r: element(1); a: element(ma)
 *                    needs ma <= MAX_FACTOR
 *   fp2_reduce       r = a. r may be a.
 *                    r: element(1); a: element(ma)
 *   fp2_mul_lazy     r = a * b.
 *                    r: lazy(1); a: raw_sum(ma); b: raw_sum(mb)
 *                    needs max(ma, mb) <= MAX_FACTOR
 *   fp2_sqr_lazy     r = a * a.
 *                    r: lazy(1); a: raw_sum(ma)
 *                    needs ma <= MAX_FACTOR
 *   lazy_add         r = a + b. r may be a or b.
 *                    r: lazy(ma + mb); a: lazy(ma); b: lazy(mb)
 *                    needs ma + mb <= MAX_MAGNITUDE
 *   lazy_sub         r = a - b. r may be a or b.
 *                    r: lazy(ma + mb); a: lazy(ma); b: lazy(mb)
 *                    needs ma + mb <= MAX_MAGNITUDE
 *   lazy_sub2        r = a - b - c. r may be a, b or c.
 *                    r: lazy(ma + mb + mc); a: lazy(ma); b: lazy(mb); c: lazy(mc)
 *                    needs ma + mb + mc <= MAX_MAGNITUDE
 *   lazy_add_xi      r = a + XI * b. r may be a or b.
 *                    r: lazy(ma + 2 * mb); a: lazy(ma); b: lazy(mb)
 *                    needs ma + 2 * mb <= MAX_MAGNITUDE
 *   lazy_reduce      r = a.
 *                    r: element(1); a: lazy(ma)
 *   lazy_triple_add  r = 3 * a + 2 * b. r may be b.
 *                    r: element(1); a: lazy(ma); b: element(mb)
 *                    needs 3 * ma + 2 * mb <= MAX_MAGNITUDE
 *   lazy_triple_sub  r = 3 * a - 2 * b. r may be b.
 *                    r: element(1); a: lazy(ma); b: element(mb)
 *                    needs 3 * ma + 2 * mb <= MAX_MAGNITUDE */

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
