/* The calls of ML-DSA's kernels that have bounds, with those bounds as assertions (core/bounds.h).
 * mldsa/mldsa_kernels.h has the contracts. */
#ifndef LIMB64_MLDSA_MLDSA_POLY_H
#define LIMB64_MLDSA_MLDSA_POLY_H

#include "core/bounds.h"
#include "core/compiler.h"
#include "mldsa/mldsa_kernels.h"

typedef const limb64_mldsa_kernels *mldsa_strategy;
typedef limb64_mldsa_poly poly;

enum { MLDSA_RESPONSE = 1 << 20, MLDSA_PAIR = 255 + (255 << MLDSA_PAIR_SHIFT) };

static inline bool polys_within(const poly *a, size_t count, int32_t most)
{
    bool all = true;
    for (size_t j = 0; j < count; j++)
        for (size_t i = 0; i < MLDSA_N; i++)
            all &= a[j].c[i] >= -most && a[j].c[i] <= most;
    return all;
}

static LIMB64_ALWAYS_INLINE void poly_ntt(mldsa_strategy k, poly *r)
{
    LIMB64_ASSERT(polys_within(r, 1, MLDSA_NTT_IN));
    MLDSA_KERNEL(k, ntt)(r);
    LIMB64_ASSERT(polys_within(r, 1, MLDSA_NTT_OUT));
}

/* The polynomial r = the sum of the products of the spectra a[i] and b[i]. r may be a[0]. */
static LIMB64_ALWAYS_INLINE void poly_product(mldsa_strategy k, poly *r, const poly *a,
                                              const poly *b, size_t count)
{
    LIMB64_ASSERT(polys_within(a, count, count == 1 ? MLDSA_NTT_OUT : MLDSA_Q - 1));
    LIMB64_ASSERT(polys_within(b, count, MLDSA_NTT_OUT));
    MLDSA_KERNEL(k, dot)(r, a, b, count);
    LIMB64_ASSERT(polys_within(r, 1, MLDSA_DOT_OUT));
    MLDSA_KERNEL(k, inverse_ntt)(r);
    LIMB64_ASSERT(polys_within(r, 1, MLDSA_INVERSE_OUT));
}

static LIMB64_ALWAYS_INLINE uint32_t poly_add_low(mldsa_strategy k, poly *r, const poly *pair)
{
    LIMB64_ASSERT(polys_within(r, 1, MLDSA_RESPONSE) && polys_within(pair, 1, MLDSA_PAIR));
    return MLDSA_KERNEL(k, add_low)(r, pair);
}

static LIMB64_ALWAYS_INLINE uint32_t poly_sub_high(mldsa_strategy k, poly *r, const poly *pair)
{
    LIMB64_ASSERT(polys_within(r, 1, MLDSA_RESPONSE) && polys_within(pair, 1, MLDSA_PAIR));
    return MLDSA_KERNEL(k, sub_high)(r, pair);
}

static LIMB64_ALWAYS_INLINE void poly_decompose(mldsa_strategy k, unsigned char *w1, poly *r,
                                                size_t bits)
{
    LIMB64_ASSERT(polys_within(r, 1, MLDSA_Q - 1));
    MLDSA_KERNEL(k, decompose)(w1, r, bits);
    LIMB64_ASSERT(polys_within(r, 1, MLDSA_GAMMA2(bits)));
}

static LIMB64_ALWAYS_INLINE void poly_hints(mldsa_strategy k, unsigned char *h, const poly *low,
                                            const poly *shift, const unsigned char *w1, size_t bits)
{
    LIMB64_ASSERT(polys_within(low, 1, MLDSA_RESPONSE) && polys_within(shift, 1, MLDSA_RESPONSE));
    MLDSA_KERNEL(k, hints)(h, low, shift, w1, bits);
}

#endif
