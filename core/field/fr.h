/* Fr, the scalar field of BLS12-381. Jubjub is a curve over it, and gives the field its label.
 *
 * With R = 2^256, an element x is kept as x R mod p, below p, in four words: the same under every
 * strategy. Everything runs in constant time. A result may be an operand, and the caller wipes the
 * stack. A public call asks fr_current() once, and passes the answer on as `k`. */
#ifndef LIMB64_CORE_FIELD_FR_H
#define LIMB64_CORE_FIELD_FR_H

#include "core/contracts/fr.h"
#include "core/field/fp_kernels.h"
#include "core/field/fr_constants.h"
#include "core/limbs.h"

enum { FR_WORDS = LIMB64_JUBJUB_LIMBS, FR_BYTES = 8 * FR_WORDS, FR_SUM_WORDS = 2 * FR_WORDS + 1 };

typedef struct {
    uint64_t w[FR_WORDS];
} fr;

typedef void limb64_fr_accumulator(uint64_t *sum, const uint64_t *a, const uint64_t *b,
                                   size_t count);

/* The contracts. scripts/generate writes this comment from fr_contracts.ini.
 *
 * Kinds of value:
 *   element      x R mod p, which is below p.
 *   integer      Any four words.
 *   total(bits)  A sum of products in nine words, below 2^bits.
 *
 * Kernels, with their arguments in order:
 *   fr_add         r = a + b. r may be a or b.
 *                  r: element; a: element; b: element
 *   fr_sub         r = a - b. r may be a or b.
 *                  r: element; a: element; b: element
 *   fr_mul         r = a * b. r may be a or b.
 *                  r: element; a: element; b: integer
 *   fr_sqr         r = a * a. r may be a.
 *                  r: element; a: element
 *   fr_accumulate  Adds the products of n >= 1 pairs of elements to s, as integers.
 *                  s: total(575), later total(576); a: several(n, element);
 *                  b: several(n, element); n */

/* The kernels, for core/strategy/dispatch.h. */
#define LIMB64_FR_KERNELS(X, prefix)                                                               \
    X(prefix, limb64_fp_binary, fr_add)                                                            \
    X(prefix, limb64_fp_binary, fr_sub)                                                            \
    X(prefix, limb64_fp_binary, fr_mul)                                                            \
    X(prefix, limb64_fp_unary, fr_sqr)                                                             \
    X(prefix, limb64_fr_accumulator, fr_accumulate)

typedef struct {
    LIMB64_KERNEL_MEMBERS(LIMB64_FR_KERNELS)
} limb64_fr_kernels;

typedef const limb64_fr_kernels *fr_strategy;

/* By strategy; NULL for one that is not built. */
extern const limb64_fr_kernels *const limb64_jubjub_kernels[LIMB64_STRATEGY_END];

LIMB64_DECLARE_KERNELS(LIMB64_FR_KERNELS, jubjub)

#if LIMB64_FIXED_STRATEGY_JUBJUB
enum { FR_FIXED = LIMB64_FIXED_STRATEGY_JUBJUB };
#define FR_KERNEL(k, name) ((void)(k), LIMB64_FIXED_KERNEL(FR_FIXED, jubjub, name))
#define fr_current() ((fr_strategy)NULL) /* The table would link every kernel, used or not. */
#else
#define FR_KERNEL(k, name) ((k)->name)
#define fr_current() limb64_jubjub_kernels[limb64_choice_current(LIMB64_FIELD_JUBJUB)]
#endif

/* The arguments of these have no side effects. */
#define FR_CALL(k, name, ...)                                                                      \
    LIMB64_CHECKED(jubjub, name, k, FR_KERNEL(k, name)(__VA_ARGS__), __VA_ARGS__)
#define fr_add(k, r, a, b) FR_CALL(k, fr_add, (r)->w, (a)->w, (b)->w)
#define fr_sub(k, r, a, b) FR_CALL(k, fr_sub, (r)->w, (a)->w, (b)->w)
#define fr_mul(k, r, a, b) FR_CALL(k, fr_mul, (r)->w, (a)->w, (b)->w)
#define fr_sqr(k, r, a) FR_CALL(k, fr_sqr, (r)->w, (a)->w)
#define fr_neg(k, r, a) fr_sub(k, r, &limb64_fr_zero, a)

/* The words 0 and 1, then the elements 1, R and R^2. */
extern const fr limb64_fr_zero, limb64_fr_plain_one, limb64_fr_one, limb64_fr_r, limb64_fr_rr;

/* r = the plain integer a, of any four words; and back to a plain integer below p. */
#define fr_load(k, r, a) fr_mul(k, r, &limb64_fr_r, a)
#define fr_store(k, r, a) fr_mul(k, r, a, &limb64_fr_plain_one)

/* All ones if a = 0, else 0. */
static inline uint64_t fr_zero_mask(const fr *a)
{
    return ~limb64_nonzero_mask(a->w[0] | a->w[1] | a->w[2] | a->w[3]);
}

/* All ones if a = b, else 0. */
static inline uint64_t fr_equal_mask(const fr *a, const fr *b)
{
    fr difference;
    for (size_t i = 0; i < FR_WORDS; i++)
        difference.w[i] = a->w[i] ^ b->w[i];
    return fr_zero_mask(&difference);
}

/* Copies `a` over r if `mask` is all ones. */
static inline void fr_copy_if(fr *r, const fr *a, uint64_t mask)
{
    LIMB64_UNROLL
    for (size_t i = 0; i < FR_WORDS; i++)
        r->w[i] ^= (r->w[i] ^ a->w[i]) & mask;
}

/* r = 1 / a, or 0 for 0. */
void limb64_fr_inv(fr_strategy k, fr *r, const fr *a);

/* r = a[0] b[0] + ... for any count of pairs, with one reduction. */
void limb64_fr_dot(fr_strategy k, fr *r, const fr *a, const fr *b, size_t count);

/* r = n / R^2, for the little-endian number n at `bytes`. If those are uniform, so is r, to within
 * a distance of 2^-193. */
enum { FR_UNIFORM_BYTES = 56 };
void limb64_fr_from_uniform(fr_strategy k, fr *r, const unsigned char *bytes);

#endif
