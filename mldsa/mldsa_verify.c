/* ML-DSA's verification (FIPS 204, algorithm 8), a row of the matrix at a time. It checks and uses
 * one copy of each part of the signature, so that may lie in memory which changes. */
#include "mldsa/mldsa.h"

#if LIMB64_WITH_MLDSA

enum { N = MLDSA_N, HASH = MLDSA_HASH_BYTES };

/* HintBitUnpack's checks, which leave a set of hints one encoding. */
static bool hints_are_canonical(const limb64_mldsa_set *set, const unsigned char *places)
{
    size_t at = 0;

    for (size_t i = 0; i < set->k; i++) {
        const size_t first = at, end = places[set->omega + i];
        if (end < first || end > set->omega)
            return false;
        for (; at < end; at++)
            if (at > first && places[at - 1] >= places[at])
                return false;
    }
    for (; at < set->omega; at++)
        if (places[at] != 0)
            return false;
    return true;
}

/* SampleInBall, as the powers of X in terms[1] to terms[tau], where X^256 = -1. terms[0] stands for
 * every zero. */
static LIMB64_NOINLINE void sample_terms_var(const limb64_mldsa_set *set, uint16_t *terms,
                                             const unsigned char *commitment)
{
    unsigned char places[MLDSA_PLACES], term_at[N] = {0};
    const uint64_t signs =
        limb64_mldsa_sample_places(places, set->tau, commitment, set->commitment_bytes);

    terms[0] = 0;
    for (size_t n = 0; n < set->tau; n++) {
        const size_t i = N - set->tau + n, j = places[n], moved = term_at[j];
        terms[moved] = (uint16_t)((terms[moved] & N) + i);
        term_at[i] = (unsigned char)moved;
        terms[n + 1] = (uint16_t)((signs >> n & 1) * N + j);
        term_at[j] = (unsigned char)(n + 1);
    }
}

/* UseHint: moves one packed high part to the neighbour on the side of its low part. */
static void use_hint(unsigned char *w1, size_t bits, size_t place, int32_t low)
{
    const unsigned last = bits == 6 ? 43 : 15, shift = (unsigned)(place * bits % 8);
    unsigned char *first = w1 + place * bits / 8, *second = first + (shift + bits > 8);
    const unsigned high = (*first | (unsigned)*second << 8) >> shift & ((1u << bits) - 1);
    const unsigned above = high == last ? 0 : high + 1, below = high == 0 ? last : high - 1;
    const unsigned change = (high ^ (low > 0 ? above : below)) << shift;

    *first ^= (unsigned char)change;
    *second ^= (unsigned char)(change >> 8);
}

/* Gives the spectra of z. Is it short? */
static bool read_response(const limb64_mldsa_set *set, mldsa_strategy kernels, poly *z,
                          const unsigned char *packed)
{
    for (size_t j = 0; j < set->l; j++, packed += (size_t)set->z_bits * (N / 8)) {
        MLDSA_KERNEL(kernels, unpack)(&z[j], packed, set->z_bits);
        if (MLDSA_KERNEL(kernels, norm)(&z[j]) >= mldsa_z_limit(set))
            return false;
        poly_ntt(kernels, &z[j]);
    }
    return true;
}

/* w1 = UseHint(h, A z - 2^13 c t1), and tr on the way. */
static LIMB64_NOINLINE void rebuild_w1(const limb64_mldsa_set *set, mldsa_strategy kernels,
                                       unsigned char *w1, unsigned char tr[HASH],
                                       const unsigned char *public_key, const uint16_t *terms,
                                       const unsigned char *hints, poly *room)
{
    const unsigned char *t1 = public_key + MLDSA_SEED_BYTES;
    limb64_rider rider = {.next = public_key, .len = mldsa_public_key_bytes(set)};
    limb64_mldsa_matrix matrix;

    limb64_shake256_init(&rider.sponge);
    limb64_mldsa_matrix_start(&matrix, kernels, public_key, set->k, set->l, room + set->l,
                              MLDSA_ROWS_AT_ONCE, &rider);
    for (size_t i = 0, hint = 0; i < set->k; i++, w1 += (size_t)set->w1_bits * (N / 8)) {
        poly *w = limb64_mldsa_matrix_row_var(&matrix);
        poly_product(kernels, w, w, room, set->l);
        MLDSA_KERNEL(kernels, sub_sparse_var)(w, t1 + i * MLDSA_T1_BYTES, terms, set->tau, w + 1);
        poly_decompose(kernels, w1, w, set->w1_bits);
        for (; hint < hints[set->omega + i]; hint++)
            use_hint(w1, set->w1_bits, hints[hint], w->c[hints[hint]]);
    }
    limb64_rider_finish(&rider, tr, HASH);
}

int limb64_mldsa_check_signature(const limb64_mldsa_set *set, const unsigned char *public_key,
                                 const limb64_mldsa_message *message, const unsigned char *sig,
                                 poly *room)
{
    enum { MOST_W1_BYTES = LIMB64_WITH_MLDSA_87 ? 1024 : 768 };
    const mldsa_strategy kernels = mldsa_current();
    const size_t len = set->commitment_bytes, w1_len = (size_t)set->k * set->w1_bits * (N / 8);
    const unsigned char *z = sig + len;
    _Alignas(8) unsigned char commitment[MLDSA_MAX_COMMITMENT_BYTES], w1[MOST_W1_BYTES], hash[HASH];
    unsigned char hints[MLDSA_MAX_OMEGA + MLDSA_MAX_K] = {0};
    uint16_t terms[1 + MLDSA_MAX_TAU];

    limb64_read_once(commitment, sig, len);
    limb64_read_once(hints, z + (size_t)set->l * set->z_bits * (N / 8),
                     (size_t)set->omega + set->k);
    if (!hints_are_canonical(set, hints))
        return LIMB64_ERR_INVALID_ENCODING;
    if (!read_response(set, kernels, room, z))
        return LIMB64_ERR_VERIFY_FAILED;
    sample_terms_var(set, terms, commitment);

    /* The hash is tr, then mu, and then the commitment's. */
    rebuild_w1(set, kernels, w1, hash, public_key, terms + 1, hints, room);
    limb64_mldsa_represent(hash, hash, message);
    limb64_mldsa_hash(hash, len, hash, HASH, w1, w1_len);
    return limb64_memcmp(hash, commitment, len) == 0 ? 0 : LIMB64_ERR_VERIFY_FAILED;
}

#endif
