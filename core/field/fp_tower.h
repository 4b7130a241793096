/* Fp and Fp2 for code that is compiled once per pairing curve. Define FIELD (BLS12_381, say) and
 * FIELD_LABEL (bls12_381), then include it once. It adds to core/field/fp2.h, and
 * core/field/fp_tower_kernels.h gives each operation's contract. All of it runs in constant time.
 *
 * Public types and constant tables hold the stored form: x * 2^(64 LIMBS) mod p, below p, which is
 * the form of the strategies that work in words. */
#ifndef LIMB64_CORE_FIELD_FP_TOWER_H
#define LIMB64_CORE_FIELD_FP_TOWER_H

#include "core/field/fp2.h"
#include "core/field/fp_tower_kernels.h"
#include "core/libc.h"

#if FIELD_FIXED
LIMB64_DECLARE_KERNELS(LIMB64_TOWER_KERNELS, FIELD_LABEL)
#define TOWER_KERNEL(k, name) FP_KERNEL(k, name)
#else
#define TOWER_KERNEL(k, name) (((const limb64_tower_kernels *)(k))->name)
#endif

/* For use where fp_in_digits(k). */
#if LIMB64_BUILDS(FIELD, NEON)
LIMB64_DIGIT_KERNELS(LIMB64_AS_PROTOTYPE, LIMB64_KERNEL_PREFIX(FIELD_LABEL, neon))
#define DIGIT_KERNEL(k, name) ((void)(k), FIELD_SYMBOL(neon_##name))
#else
#define DIGIT_KERNEL(k, name) (((const limb64_tower_kernels *)(k))->digits->name)
#endif

enum {
    FP_WORDS = LIMB64_BUILDS(FIELD, NEON) ? FP2_WORDS : FP_LIMBS,
    FP2_LAZY_WORDS = 4 * FP_LIMBS,
};
_Static_assert((int)FP2_WORDS <= (int)FP2_LAZY_WORDS, "a product in digits is an element");

/* An Fp value, and an unreduced product of elements. All-zero words are 0 in every form. */
typedef struct {
    FP_MAGNITUDE_MEMBER
    _Alignas(16) uint64_t w[FP_WORDS];
} fp;

typedef struct {
    FP_MAGNITUDE_MEMBER
    _Alignas(16) uint64_t w[FP2_LAZY_WORDS];
} fp2_lazy;

/* Each names the kind of its result, then its magnitude, and then the kernel. */
#define fp_add(k, r, a, b)                                                                         \
    FP_GIVES(k, FP_VALUE, r, FP_SUM(k, FP_VALUE, a, b),                                            \
             TOWER_KERNEL(k, fp_add)((r)->w, (a)->w, (b)->w))
#define fp_sub(k, r, a, b)                                                                         \
    FP_GIVES(k, FP_VALUE, r, FP_SUM(k, FP_VALUE, a, b),                                            \
             TOWER_KERNEL(k, fp_sub)((r)->w, (a)->w, (b)->w))
#define fp_mul(k, r, a, b)                                                                         \
    FP_GIVES(k, FP_VALUE, r, FP_PRODUCT(k, FP_VALUE, a, b),                                        \
             TOWER_KERNEL(k, fp_mul)((r)->w, (a)->w, (b)->w))
#define fp_sqr(k, r, a)                                                                            \
    FP_GIVES(k, FP_VALUE, r, FP_PRODUCT(k, FP_VALUE, a, a), TOWER_KERNEL(k, fp_sqr)((r)->w, (a)->w))
#define fp_mul_pair(k, r, a, b, s, c, d)                                                           \
    FP_GIVES_BOTH(k, FP_VALUE, r, s,                                                               \
                  (FP_PRODUCT(k, FP_VALUE, a, b) & FP_PRODUCT(k, FP_VALUE, c, d)),                 \
                  TOWER_KERNEL(k, fp_mul_pair)((r)->w, (a)->w, (b)->w, (s)->w, (c)->w, (d)->w))
#define fp_sqr_pair(k, r, a, s, c)                                                                 \
    FP_GIVES_BOTH(k, FP_VALUE, r, s,                                                               \
                  (FP_PRODUCT(k, FP_VALUE, a, a) & FP_PRODUCT(k, FP_VALUE, c, c)),                 \
                  TOWER_KERNEL(k, fp_sqr_pair)((r)->w, (a)->w, (s)->w, (c)->w))
#define fp_dot(k, r, a, b, c, d)                                                                   \
    FP_GIVES(k, FP_VALUE, r, FP_PRODUCT(k, FP_VALUE, a, b) + FP_PRODUCT(k, FP_VALUE, c, d),        \
             TOWER_KERNEL(k, fp_dot)((r)->w, (a)->w, (b)->w, (c)->w, (d)->w))
#define fp_mul_3b(k, r, a)                                                                         \
    FP_GIVES(k, FP_VALUE, r, FP_REDUCES(FP_TERM(k, FP_VALUE, a), FP_MAX_MAGNITUDE),                \
             TOWER_KERNEL(k, fp_mul_3b)((r)->w, (a)->w))

#define fp2_add_raw(k, r, a, b)                                                                    \
    FP_GIVES(k, FP_RAW_SUM, r, FP_SUM(k, FP_ELEMENT, a, b),                                        \
             TOWER_KERNEL(k, fp2_add_raw)((r)->w, (a)->w, (b)->w))
#define fp2_conj(k, r, a)                                                                          \
    FP_GIVES(k, FP_ELEMENT, r, FP_TERM(k, FP_ELEMENT, a), TOWER_KERNEL(k, fp2_conj)((r)->w, (a)->w))
#define fp2_mul_fp(k, r, a, b)                                                                     \
    FP_GIVES(k, FP_ELEMENT, r,                                                                     \
             FP_REDUCES(FP_FACTOR(k, FP_ELEMENT, a) * FP_FACTOR(k, FP_VALUE, b), FP_MAX_FACTORS),  \
             TOWER_KERNEL(k, fp2_mul_fp)((r)->w, (a)->w, (b)->w))
#define fp2_mul_xi(k, r, a)                                                                        \
    FP_GIVES(k, FP_ELEMENT, r, 2 * FP_TERM(k, FP_ELEMENT, a),                                      \
             TOWER_KERNEL(k, fp2_mul_xi)((r)->w, (a)->w))
#define fp2_mul_3b(k, r, a)                                                                        \
    FP_GIVES(k, FP_ELEMENT, r, FP_REDUCES(FP_TERM(k, FP_ELEMENT, a), 4),                           \
             TOWER_KERNEL(k, fp2_mul_3b)((r)->w, (a)->w))

#define fp2_mul_lazy(k, r, a, b)                                                                   \
    FP_GIVES(k, FP_LAZY, r, FP_PRODUCT(k, FP_RAW_SUM, a, b),                                       \
             TOWER_KERNEL(k, fp2_mul_lazy)((r)->w, (a)->w, (b)->w))
#define fp2_sqr_lazy(k, r, a)                                                                      \
    FP_GIVES(k, FP_LAZY, r, FP_PRODUCT(k, FP_RAW_SUM, a, a),                                       \
             TOWER_KERNEL(k, fp2_sqr_lazy)((r)->w, (a)->w))
#define lazy_add(k, r, a, b)                                                                       \
    FP_GIVES(k, FP_LAZY, r, FP_SUM(k, FP_LAZY, a, b),                                              \
             TOWER_KERNEL(k, lazy_add)((r)->w, (a)->w, (b)->w))
#define lazy_sub(k, r, a, b)                                                                       \
    FP_GIVES(k, FP_LAZY, r, FP_SUM(k, FP_LAZY, a, b),                                              \
             TOWER_KERNEL(k, lazy_sub)((r)->w, (a)->w, (b)->w))
#define lazy_sub2(k, r, a, b, c)                                                                   \
    FP_GIVES(k, FP_LAZY, r, FP_SUM(k, FP_LAZY, a, b) + FP_TERM(k, FP_LAZY, c),                     \
             TOWER_KERNEL(k, lazy_sub2)((r)->w, (a)->w, (b)->w, (c)->w))
#define lazy_add_xi(k, r, a, b)                                                                    \
    FP_GIVES(k, FP_LAZY, r, FP_TERM(k, FP_LAZY, a) + 2 * FP_TERM(k, FP_LAZY, b),                   \
             TOWER_KERNEL(k, lazy_add_xi)((r)->w, (a)->w, (b)->w))
#define lazy_reduce(k, r, a)                                                                       \
    FP_GIVES(k, FP_ELEMENT, r, FP_REDUCES(FP_TERM(k, FP_LAZY, a), FP_MAX_MAGNITUDE),               \
             TOWER_KERNEL(k, lazy_reduce)((r)->w, (a)->w))
#define LAZY_TRIPLE(k, a, b)                                                                       \
    FP_REDUCES(3 * FP_TERM(k, FP_LAZY, a) + 2 * FP_TERM(k, FP_ELEMENT, b), FP_MAX_MAGNITUDE)
#define lazy_triple_add(k, r, a, b)                                                                \
    FP_GIVES(k, FP_ELEMENT, r, LAZY_TRIPLE(k, a, b),                                               \
             TOWER_KERNEL(k, lazy_triple_add)((r)->w, (a)->w, (b)->w))
#define lazy_triple_sub(k, r, a, b)                                                                \
    FP_GIVES(k, FP_ELEMENT, r, LAZY_TRIPLE(k, a, b),                                               \
             TOWER_KERNEL(k, lazy_triple_sub)((r)->w, (a)->w, (b)->w))

/* In digits only. A step with several results is written where its formula is. */
#define FP_FACTORS(k, a, b) (FP_FACTOR(k, FP_ELEMENT, a) * FP_FACTOR(k, FP_ELEMENT, b))
#define FP_REDUCED(k, a) FP_TAKES(k, FP_ELEMENT, a, 1)
#define FP2_DOT2(k, a, b, c, d)                                                                    \
    FP_REDUCES(FP_FACTORS(k, a, b) + FP_FACTORS(k, c, d), FP_MAX_FACTORS)
#define fp2_dot2(k, r, a, b, c, d)                                                                 \
    FP_GIVES(k, FP_ELEMENT, r, FP2_DOT2(k, a, b, c, d),                                            \
             DIGIT_KERNEL(k, fp2_dot2)((r)->w, (a)->w, (b)->w, (c)->w, (d)->w))
#define fp2_dot3(k, r, a, b, c, d, e, f)                                                           \
    FP_GIVES(k, FP_ELEMENT, r,                                                                     \
             FP_REDUCES(FP_REDUCED(k, a) * FP_FACTOR(k, FP_ELEMENT, b) +                           \
                            FP_REDUCED(k, c) * FP_FACTOR(k, FP_ELEMENT, d) +                       \
                            FP_REDUCED(k, e) * FP_FACTOR(k, FP_ELEMENT, f),                        \
                        FP_MAX_FACTORS),                                                           \
             DIGIT_KERNEL(k, fp2_dot3)((r)->w, (a)->w, (b)->w, (c)->w, (d)->w, (e)->w, (f)->w))
#define fp4_factors(k, r, s, a, b)                                                                 \
    FP_GIVES_BOTH(k, FP_ELEMENT, r, s, FP_REDUCED(k, a) + 2 * FP_REDUCED(k, b),                    \
                  DIGIT_KERNEL(k, fp4_factors)((r)->w, (s)->w, (a)->w, (b)->w))
#define fp4_even(k, r, a, b, c)                                                                    \
    FP_GIVES(k, FP_ELEMENT, r,                                                                     \
             FP_REDUCES(FP_REDUCED(k, a) | FP_REDUCED(k, b) | FP_REDUCED(k, c), 1),                \
             DIGIT_KERNEL(k, fp4_even)((r)->w, (a)->w, (b)->w, (c)->w))
#define FP4_ODD(k, kernel, r, a, b)                                                                \
    FP_GIVES(k, FP_ELEMENT, r, FP_REDUCES(FP_REDUCED(k, a) | FP_REDUCED(k, b), 1),                 \
             DIGIT_KERNEL(k, kernel)((r)->w, (a)->w, (b)->w))

/* Each brings an Fp value, an element or a product to magnitude 1, in place. Free in words. */
#define fp_reduce(k, a) REDUCE_IN_PLACE(k, FP_VALUE, a)
#define fp2_reduce(k, a) REDUCE_IN_PLACE(k, FP_ELEMENT, a)
#define lazy_reduce_in_place(k, a) REDUCE_IN_PLACE(k, FP_LAZY, a)
#define REDUCE_IN_PLACE(k, kind, a)                                                                \
    FP_GIVES(k, kind, a, FP_REDUCES(FP_TERM(k, kind, a), FP_MAX_MAGNITUDE),                        \
             (fp_in_digits(k) ? TOWER_KERNEL(k, fp2_reduce)((a)->w, (a)->w) : (void)0))

/* How many of the words of an fp or an fp2 the strategy uses. */
static inline size_t fp_words(fp_strategy k)
{
    return fp_in_digits(k) ? FP_WORDS : FP_LIMBS;
}

static inline size_t fp2_words(fp_strategy k)
{
    return fp_in_digits(k) ? FP2_WORDS : FP2_PLAIN_WORDS;
}

/* From core/field/fp_tower_impl.h. A stored element is 2 * FP_LIMBS words, and a stored or plain Fp
 * value FP_LIMBS. What is read has magnitude at most 4, and what is made magnitude 1, unless it
 * says otherwise.
 *
 *   fp2_import, fp_import   r = the stored a
 *   fp2_export, fp_export   stored r = a
 *   fp2_import_scaled       r = the stored a times a constant of Fp, of magnitude 2. It costs no
 *                           product, and does for projective coordinates and for lines.
 *   fp_load, fp_store       between an Fp value and a plain integer below p
 *   fp2_join, fp2_split     between an element and its two parts, at any magnitude
 *   fp_inv                  r = 1 / a, or 0 for 0
 *   fp2_zero_mask, fp_zero_mask   all ones if a = 0, else 0 */
#define fp2_import FIELD_SYMBOL(fp2_import)
#define fp2_import_scaled FIELD_SYMBOL(fp2_import_scaled)
#define fp2_export FIELD_SYMBOL(fp2_export)
#define fp_import FIELD_SYMBOL(fp_import)
#define fp_export FIELD_SYMBOL(fp_export)
#define fp_load FIELD_SYMBOL(fp_load)
#define fp_store FIELD_SYMBOL(fp_store)
#define fp2_join FIELD_SYMBOL(fp2_join)
#define fp2_split FIELD_SYMBOL(fp2_split)
#define fp_inv FIELD_SYMBOL(fp_inv)
#define fp2_zero_mask FIELD_SYMBOL(fp2_zero_mask)
#define fp_zero_mask FIELD_SYMBOL(fp_zero_mask)

void fp2_import(fp_strategy k, fp2 *r, const uint64_t *a);
void fp2_import_scaled(fp_strategy k, fp2 *r, const uint64_t *a);
void fp2_export(fp_strategy k, uint64_t *r, const fp2 *a);
void fp_import(fp_strategy k, fp *r, const uint64_t *a);
void fp_export(fp_strategy k, uint64_t *r, const fp *a);
void fp_load(fp_strategy k, fp *r, const uint64_t *a);
void fp_store(fp_strategy k, uint64_t *r, const fp *a);
void fp2_join(fp_strategy k, fp2 *r, const fp *real, const fp *imaginary);
void fp2_split(fp_strategy k, fp *real, fp *imaginary, const fp2 *a);
void fp_inv(fp_strategy k, fp *r, const fp *a);
uint64_t fp2_zero_mask(fp_strategy k, const fp2 *a);
uint64_t fp_zero_mask(fp_strategy k, const fp *a);

#endif
