/* The pairing, for other code of the library. Define FIELD and FIELD_LABEL as for
 * core/field/fp_tower.h. These check no argument. For any number of pairs, use the public product.
 */
#ifndef LIMB64_PAIRING_ATE_ATE_H
#define LIMB64_PAIRING_ATE_ATE_H

#include <limb64/curves.h>

#include "core/field/fp_tower.h"

#define ate_check_two FIELD_SYMBOL(ate_check_two)

/* All ones if e(p0, q0) e(p1, q1) = 1, else 0, in constant time. Any point may be infinity. The
 * caller wipes the stack.
 *
 * On a BLS12 curve q0 need only be on the twist, as its loop makes the subgroup check. *q0_in_g2
 * becomes all ones if it passes. Otherwise that is 0, and the result means nothing. */
uint64_t ate_check_two(fp_strategy k, const FIELD_SYMBOL(g1) * p0, const FIELD_SYMBOL(g2) * q0,
                       const FIELD_SYMBOL(g1) * p1, const FIELD_SYMBOL(g2) * q1,
                       uint64_t *q0_in_g2);

/* Makes pair number `index`, and returns 0 or an error. Several threads call it at once. */
typedef int ate_pair_source(const void *source, size_t index, FIELD_SYMBOL(g1) * p,
                            FIELD_SYMBOL(g2) * q);

#define ate_product_update_sliced FIELD_SYMBOL(ate_product_update_sliced)

/* As the public _product_update_many, with its checks, for pairs that are made within the slices.
 * If any pair fails it returns the error of the first that does, and leaves the product alone. */
int ate_product_update_sliced(FIELD_SYMBOL(product_context) * ctx, ate_pair_source *f_pair,
                              const void *source, size_t count, const limb64_executor *executor);

#define ate_product_update_affine FIELD_SYMBOL(ate_product_update_affine)

/* The same, faster for many pairs and with more stack. It is built for LIMB64_WITH_IPE, on
 * BLS12-381. Both points must have a Z of 1, but q need only be on the twist: one outside G2 gives
 * LIMB64_ERR_NOT_IN_SUBGROUP. Which of several errors it returns depends on the executor. */
int ate_product_update_affine(FIELD_SYMBOL(product_context) * ctx, ate_pair_source *f_pair,
                              const void *source, size_t count, const limb64_executor *executor);

#define ate_miller_loop FIELD_SYMBOL(ate_miller_loop)
#define ate_final_exponentiation FIELD_SYMBOL(ate_final_exponentiation)

/* The two halves of a product of 1 to 8 pairings, to measure and test them apart. Between them, f
 * is any element of Fp12 but 0. */
void ate_miller_loop(fp_strategy k, FIELD_SYMBOL(gt) * f, const FIELD_SYMBOL(g1) * p,
                     const FIELD_SYMBOL(g2) * q, size_t count);
void ate_final_exponentiation(fp_strategy k, FIELD_SYMBOL(gt) * e, const FIELD_SYMBOL(gt) * f);

#endif
