/* ML-DSA's signing (FIPS 204, algorithm 7).
 *
 * A candidate is all secret until it has passed, its challenge included. It gets two verdicts, on
 * its responses and then on its hints, and those alone are public. No test ends early, so the time
 * does not say which value failed. */
#include "core/limbs.h"
#include "mldsa/mldsa.h"

#if LIMB64_WITH_MLDSA_SIGN

enum { N = MLDSA_N, SEED = MLDSA_SEED_BYTES, HASH = MLDSA_HASH_BYTES, HINT_BYTES = N / 8 };

/* A sound key fails this often with a probability below 2^-256 (FIPS 204, appendix C). */
enum { MOST_CANDIDATES = 1000 };

typedef struct {
    const limb64_mldsa_set *set;
    const limb64_mldsa_secret *key;
    mldsa_strategy kernels;
    size_t y_bytes, w1_bytes; /* of one polynomial */

    poly *matrix;
    poly *pairs; /* the spectra of s1 + 2^9 s2 */
    poly *z;     /* first the spectra of y, and then y */
    poly *low;   /* the low parts of w, and then those less c s2 */
    unsigned char *w1, *y;

    /* These take the place of y's bytes, once those are in z. */
    poly *c; /* as a spectrum */
    poly *product;
    unsigned char *h;

    unsigned char mu[HASH], mask_seed[HASH], commitment[MLDSA_MAX_COMMITMENT_BYTES];
} signer;

/* In the order of MLDSA_SIGN_ROOM. Even the shortest y has 256 bytes beyond two polynomials. */
static void share_out(signer *s, poly *room)
{
    const size_t k = s->set->k, l = s->set->l;

    s->y_bytes = (size_t)s->set->z_bits * (N / 8);
    s->w1_bytes = (size_t)s->set->w1_bits * (N / 8);
    s->matrix = room;
    s->pairs = s->matrix + k * l;
    s->z = s->pairs + k;
    s->low = s->z + l;
    s->w1 = (unsigned char *)(s->low + k);
    s->y = s->w1 + k * s->w1_bytes;
    s->c = (poly *)s->y;
    s->product = s->c + 1;
    s->h = (unsigned char *)(s->product + 1);
}

/* |c s1| and |c s2| are at most tau eta <= 196, so one product with their pair gives both. */
static void pair_up(poly *restrict r, const limb64_mldsa_row *restrict row)
{
    for (size_t i = 0; i < N; i++)
        r->c[i] = row->s1[i] + row->s2[i] * (1 << MLDSA_PAIR_SHIFT);
}

static void widen_t0(poly *restrict r, const limb64_mldsa_row *restrict row)
{
    for (size_t i = 0; i < N; i++)
        r->c[i] = row->t0[i];
}

static LIMB64_NOINLINE void expand_key(const signer *s)
{
    const size_t k = s->set->k;
    limb64_mldsa_matrix matrix;

    limb64_mldsa_matrix_start(&matrix, s->kernels, (const unsigned char *)(s->key->rows + k), k,
                              s->set->l, s->matrix, k, NULL);
    for (size_t i = 0; i < k; i++) {
        limb64_mldsa_matrix_row_var(&matrix);
        pair_up(&s->pairs[i], &s->key->rows[i]);
        poly_ntt(s->kernels, &s->pairs[i]);
    }
}

static void unpack_y(const signer *s, size_t j)
{
    MLDSA_KERNEL(s->kernels, unpack)(&s->z[j], s->y + j * s->y_bytes, s->set->z_bits);
}

/* w = A y, in its two parts, and the challenge for its high part. */
static void commit(signer *s, size_t kappa)
{
    const limb64_mldsa_set *set = s->set;
    unsigned char places[MLDSA_PLACES];

    limb64_mldsa_sample_mask(s->y, set->l, s->y_bytes, s->mask_seed, kappa);
    for (size_t j = 0; j < set->l; j++) {
        unpack_y(s, j);
        poly_ntt(s->kernels, &s->z[j]);
    }
    for (size_t i = 0; i < set->k; i++) {
        poly_product(s->kernels, &s->low[i], s->matrix + i * set->l, s->z, set->l);
        poly_decompose(s->kernels, s->w1 + i * s->w1_bytes, &s->low[i], set->w1_bits);
    }
    for (size_t j = 0; j < set->l; j++)
        unpack_y(s, j);
    limb64_mldsa_hash(s->commitment, set->commitment_bytes, s->mu, HASH, s->w1,
                      set->k * s->w1_bytes);
    const uint64_t signs =
        limb64_mldsa_sample_places(places, set->tau, s->commitment, set->commitment_bytes);
    MLDSA_KERNEL(s->kernels, challenge)(s->c, places, signs, set->tau);
    poly_ntt(s->kernels, s->c);
}

static uint64_t below_mask(uint32_t a, uint32_t limit)
{
    return limb64_mask(((uint64_t)a - limit) >> 63);
}

/* z = y + c s1, and low - c s2. While that is below its limit it is the standard's r0, and the high
 * part of w - c s2 is still w1 (Dilithium's specification, version 3.1, section 5.1). */
static bool responds(const signer *s)
{
    uint64_t passes = UINT64_MAX;

    for (size_t i = 0; i < s->set->k; i++) {
        poly_product(s->kernels, s->product, s->c, &s->pairs[i], 1);
        passes &=
            below_mask(poly_sub_high(s->kernels, &s->low[i], s->product), mldsa_low_limit(s->set));
        if (i < s->set->l)
            passes &=
                below_mask(poly_add_low(s->kernels, &s->z[i], s->product), mldsa_z_limit(s->set));
    }
    return limb64_passed(passes);
}

static uint32_t count_ones(const unsigned char *bytes, size_t len)
{
    uint32_t count = 0;
    for (size_t i = 0; i < len; i += 8) {
        uint64_t sums = limbs_load(bytes + i);
        sums -= sums >> 1 & 0x5555555555555555;
        sums = (sums & 0x3333333333333333) + (sums >> 2 & 0x3333333333333333);
        sums = (sums + (sums >> 4)) & 0x0f0f0f0f0f0f0f0f;
        count += ((uint32_t)sums + (uint32_t)(sums >> 32)) * 0x01010101 >> 24;
    }
    return count;
}

/* A hint marks each value whose high part changes when c t0 is added. */
static bool has_few_hints(const signer *s)
{
    const limb64_mldsa_set *set = s->set;
    poly *shift = s->product;
    uint64_t passes = UINT64_MAX;

    for (size_t i = 0; i < set->k; i++) {
        widen_t0(shift, &s->key->rows[i]);
        poly_ntt(s->kernels, shift);
        poly_product(s->kernels, shift, shift, s->c, 1);
        passes &= below_mask(MLDSA_KERNEL(s->kernels, norm)(shift), MLDSA_GAMMA2(set->w1_bits));
        poly_hints(s->kernels, s->h + i * HINT_BYTES, &s->low[i], shift, s->w1 + i * s->w1_bytes,
                   set->w1_bits);
    }
    return limb64_passed(
        passes & below_mask(count_ones(s->h, (size_t)set->k * HINT_BYTES), set->omega + 1u));
}

/* HintBitPack: the places of the hints, and then each polynomial's end among those. They are
 * public, but a branch on each would make some signatures quicker than others, and so hide from a
 * test of timing whether the secrets do. */
static void encode_hints(const limb64_mldsa_set *set, unsigned char *out, const unsigned char *h)
{
    enum { WORDS = MLDSA_MAX_K * HINT_BYTES / 8 };
    uint64_t words[WORDS + 1] = {[WORDS] = 1}; /* the last gives the zeros that follow the places */
    uint64_t occupied = 0, bits = 0, at = 0;
    uint32_t count = 0;

    for (size_t i = 0; i < set->k; i++) {
        count += count_ones(h + i * HINT_BYTES, HINT_BYTES);
        out[set->omega + i] = (unsigned char)count;
    }
    for (size_t w = 0; w < (size_t)set->k * HINT_BYTES / 8; w++) {
        words[w] = limbs_load(h + 8 * w);
        occupied |= (uint64_t)(words[w] != 0) << w;
    }
    for (size_t n = 0; n < set->omega; n++) {
        const uint64_t used_up = ~limb64_nonzero_mask(bits);
        const uint64_t next = (uint64_t)__builtin_ctzll(occupied | (uint64_t)1 << WORDS);
        at ^= (at ^ next) & used_up;
        bits |= words[next] & used_up;
        occupied &= occupied + used_up;
        out[n] = (unsigned char)(64 * at + (uint64_t)__builtin_ctzll(bits));
        bits &= bits - 1;
    }
}

static void encode(const signer *s, unsigned char *sig)
{
    const limb64_mldsa_set *set = s->set;
    unsigned char *z = sig + set->commitment_bytes, *hints = z + set->l * s->y_bytes;

    limb64_memcpy(sig, s->commitment, set->commitment_bytes);
    for (size_t j = 0; j < set->l; j++)
        MLDSA_KERNEL(s->kernels, pack)(z + j * s->y_bytes, &s->z[j], set->z_bits);
    LIMB64_DECLASSIFY(sig, (size_t)(hints - sig));
    LIMB64_DECLASSIFY(s->h, (size_t)set->k * HINT_BYTES);
    encode_hints(set, hints, s->h);
}

limb64_mldsa_effort limb64_mldsa_make_signature(const limb64_mldsa_set *set, unsigned char *sig,
                                                const limb64_mldsa_secret *key,
                                                const limb64_mldsa_message *message,
                                                const unsigned char *rnd, poly *room)
{
    signer s = {.set = set, .key = key, .kernels = mldsa_current()};

    share_out(&s, room);
    limb64_mldsa_represent(s.mu, key->tr, message);
    limb64_memcpy(s.mask_seed, key->signing_seed, SEED);
    limb64_memcpy(s.mask_seed + SEED, rnd, SEED);
    limb64_mldsa_hash(s.mask_seed, HASH, s.mask_seed, 2 * SEED, s.mu, HASH);
    expand_key(&s);

    for (limb64_mldsa_effort effort = {0, 0}; effort.candidates < MOST_CANDIDATES;) {
        commit(&s, (size_t)effort.candidates++ * set->l);
        if (!responds(&s))
            continue;
        effort.hinted++;
        if (has_few_hints(&s)) {
            encode(&s, sig);
            return effort;
        }
    }
    return (limb64_mldsa_effort){0, 0};
}

#endif
