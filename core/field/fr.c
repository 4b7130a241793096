/* BLS12-381's scalar field: its `portable` strategy, its table, and what is built on those. */
#include "core/field/fr.h"

#if LIMB64_FIELD_ON_JUBJUB
#include "core/field/fp_gcd.h"

#if LIMB64_BUILDS(JUBJUB, PORTABLE)
void limb64_jubjub_portable_fr_add(uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    limbs_add(r, a, b, FR_WORDS); /* 2p < R */
    limbs_reduce_once(r, limb64_jubjub_p, FR_WORDS);
}

void limb64_jubjub_portable_fr_sub(uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    limbs_sub_mod(r, a, b, limb64_jubjub_p, FR_WORDS);
}

/* t = a b, where the low half of t is zero at first. */
static inline void product(uint64_t *t, const uint64_t *a, const uint64_t *b)
{
    LIMB64_UNROLL
    for (size_t i = 0; i < FR_WORDS; i++)
        t[i + FR_WORDS] = limbs_add_row(t + i, a, b[i], FR_WORDS);
}

void limb64_jubjub_portable_fr_mul(uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    uint64_t t[2 * FR_WORDS] = {0};
    product(t, a, b);
    /* Each row's carry belongs above the words that give quotients, so all are added at the end. */
    LIMB64_UNROLL
    for (size_t i = 0; i < FR_WORDS; i++)
        t[i] = limbs_add_row(t + i, limb64_jubjub_p, limb_product_low(t[i], LIMB64_JUBJUB_N0),
                             FR_WORDS);
    limb64_jubjub_portable_fr_add(r, t + FR_WORDS, t); /* (a b + q p) / R < 2p */
}

void limb64_jubjub_portable_fr_sqr(uint64_t *r, const uint64_t *a)
{
    limb64_jubjub_portable_fr_mul(r, a, a);
}

void limb64_jubjub_portable_fr_accumulate(uint64_t *sum, const uint64_t *a, const uint64_t *b,
                                          size_t count)
{
    for (; count > 0; count--, a += FR_WORDS, b += FR_WORDS) {
        uint64_t t[2 * FR_WORDS] = {0};
        product(t, a, b);
        sum[FR_SUM_WORDS - 1] += limbs_add(sum, sum, t, FR_SUM_WORDS - 1);
    }
}
#endif

#define TABLE(strategy)                                                                            \
    (&(const limb64_fr_kernels){LIMB64_KERNELS_OF(LIMB64_FR_KERNELS, jubjub, strategy)})

#define FIELD JUBJUB
#define EACH_STRATEGY(NAME, name) [LIMB64_STRATEGY_##NAME] = TABLE(name),
const limb64_fr_kernels *const limb64_jubjub_kernels[LIMB64_STRATEGY_END] = {
#include "core/strategy/each/strategy.inc"
};

const uint64_t limb64_jubjub_p[FR_WORDS] = {LIMB64_JUBJUB_P};
const uint32_t limb64_jubjub_p_digits[] = {LIMB64_JUBJUB_P_DIGITS};
const fr limb64_fr_zero = {{0}};
const fr limb64_fr_plain_one = {{1}};
const fr limb64_fr_one = {{LIMB64_JUBJUB_R1}};
const fr limb64_fr_r = {{LIMB64_JUBJUB_R2}};
const fr limb64_fr_rr = {{LIMB64_JUBJUB_R3}};

/* The words of a, inverted, are 1 / (a R). */
void limb64_fr_inv(fr_strategy k, fr *r, const fr *a)
{
    limb64_fp_inverse(r->w, a->w, limb64_jubjub_p, LIMB64_JUBJUB_BITS);
    fr_mul(k, r, r, &limb64_fr_rr);
}

void limb64_fr_dot(fr_strategy k, fr *r, const fr *a, const fr *b, size_t count)
{
    uint64_t sum[3][FR_WORDS] = {{0}}; /* in base R */
    const uint64_t *left = (const uint64_t *)a, *right = (const uint64_t *)b;
    fr t;
    if (count > 0)
        FR_CALL(k, fr_accumulate, (uint64_t *)sum, left, right, count);
    FR_CALL(k, fr_mul, r->w, limb64_fr_plain_one.w, sum[0]);
    FR_CALL(k, fr_mul, t.w, limb64_fr_one.w, sum[1]);
    fr_add(k, r, r, &t);
    FR_CALL(k, fr_mul, t.w, limb64_fr_r.w, sum[2]);
    fr_add(k, r, r, &t);
}

void limb64_fr_from_uniform(fr_strategy k, fr *r, const unsigned char *bytes)
{
    fr low, high;
    for (size_t i = 0; i < FR_WORDS; i++) {
        low.w[i] = limbs_load(bytes + 8 * i);
        high.w[i] = FR_BYTES + 8 * i < FR_UNIFORM_BYTES ? limbs_load(bytes + FR_BYTES + 8 * i) : 0;
    }
    fr_mul(k, r, &limb64_fr_plain_one, &low);
    fr_add(k, r, r, &high);
}
#endif
