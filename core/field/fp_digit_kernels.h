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

/* The contracts. scripts/generate writes this comment from fp_digit_contracts.ini.
 *
 * Kinds of value:
 *   row(each)                    Three values of that kind.
 *   table(count, index, chosen)  So many rows, of which the one at that index is of that kind.
 *
 * Kernels, with their arguments in order:
 *   fp2_dot2       r = a * b + c * d. r may be a, b, c or d.
 *                  r: element(1); a: element(ma); b: element(mb); c: element(mc); d: element(md)
 *                  needs max(ma, mb, mc, md) <= MAX_FACTOR and ma * mb + mc * md <= MAX_FACTORS
 *   fp2_dot3       r = a * b + c * d + e * f. r may be a, b, c, d, e or f.
 *                  r: element(1); a: element(2); b: element(2); c: element(2); d: element(2);
 *                  e: element(2); f: element(MAX_FACTOR)
 *   fp2_reduce_xi  r = XI * a. r may be a.
 *                  r: element(1); a: element(2)
 *   fp4_factors    r = a + b - xi i b and s = a + i b.
 *                  r: element(3); s: element(2); a: element(1); b: element(1)
 *   fp4_even       r = 3 (a - b + (xi - 1) i b) - 2c. r may be a, b or c.
 *                  r: element(1); a: element(1); b: element(1); c: element(1)
 *   fp4_odd        r = 6 * a + 2 * b. r may be a or b.
 *                  r: element(1); a: element(1); b: element(1)
 *   fp4_odd_xi     r = 6 * XI * a + 2 * b. r may be a or b.
 *                  r: element(1); a: element(1); b: element(1)
 *   cross_sums     r = b + c, s = a + b and t = a + c.
 *                  r: element(4); s: element(4); t: element(4); a: element(2); b: element(2);
 *                  c: element(2)
 *   cross_terms    r = r - b - c, s = s - a - b and t = t - a - c.
 *                  r: element(1), later element(3); s: element(1), later element(3);
 *                  t: element(1), later element(3); a: element(1); b: element(1); c: element(1)
 *   double_terms   r = b - 3 * a, s = 2 * a, a = b + a and b = 4 * b.
 *                  r: element(4); s: element(2); a: element(1), later element(2); b: element(1),
 *                  later element(4)
 *   add_terms      a = 3 * a, r = b + c and s = b - c.
 *                  a: element(1), later element(3); r: element(2); s: element(2); b: element(1);
 *                  c: element(1)
 *   select_row     r = rows[index], or zeros if index >= count. Its second value is negated if
 *                  `negate` is 1 rather than 0. Only `count` is public. It is at least 1. The
 *                  proof covers the counts 8 and 11, with indices up to the count.
 *                  r: row(element(2)); rows: table(count, index, row(element(2))); count; index;
 *                  negate */

/* There XI = xi + i. The kernels fp4_* are for a square in Fp4. cross_sums to add_terms are for the
 * group law: they treat both parts alike, and so take Fp values too, as select_row does. */
#define LIMB64_DIGIT_KERNELS(X, prefix)                                                            \
    X(prefix, limb64_fp_dot, fp2_dot2)                                                             \
    X(prefix, limb64_fp_dot3, fp2_dot3)                                                            \
    X(prefix, limb64_fp_unary, fp2_reduce_xi)                                                      \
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
