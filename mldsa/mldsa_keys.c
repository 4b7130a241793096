/* ML-DSA's key generation, and the expanded form of a secret key:
 *
 *     rho || K || tr || s1 || s2 || t0 */
#include "mldsa/mldsa.h"
#include "mldsa/mldsa_bits.h"

#if LIMB64_WITH_MLDSA_SIGN

enum { N = MLDSA_N, SEED = MLDSA_SEED_BYTES, HASH = MLDSA_HASH_BYTES, T0_TOP = 1 << (MLDSA_D - 1) };

_Static_assert(2 * sizeof(limb64_mldsa_small) + sizeof(limb64_mldsa_small) / 4 <= 2 * sizeof(poly),
               "s1 and s2 fit in the room, as l >= 4 and k <= l + 1");

static size_t small_bits(const limb64_mldsa_set *set)
{
    return set->eta == 2 ? 3 : 4;
}

static unsigned char *public_key_of(const limb64_mldsa_set *set, limb64_mldsa_secret *key)
{
    return (unsigned char *)(key->rows + set->k);
}

static void widen(poly *restrict r, const int8_t *restrict small)
{
    for (size_t i = 0; i < N; i++)
        r->c[i] = (int32_t)small[i];
}

/* From rho, s1 and s2: t = A s1 + s2, in its parts t1 and t0, and tr. */
static void derive(const limb64_mldsa_set *set, mldsa_strategy kernels, limb64_mldsa_secret *key,
                   poly *room)
{
    unsigned char *rho = public_key_of(set, key), *t1 = rho + SEED;
    limb64_rider tr = {.next = rho, .len = SEED};
    limb64_mldsa_matrix matrix;
    poly *s1 = room;

    LIMB64_DECLASSIFY(rho, SEED);
    for (size_t j = 0; j < set->l; j++) {
        widen(&s1[j], key->rows[j].s1);
        poly_ntt(kernels, &s1[j]);
    }
    limb64_shake256_init(&tr.sponge);
    limb64_mldsa_matrix_start(&matrix, kernels, rho, set->k, set->l, room + set->l,
                              MLDSA_ROWS_AT_ONCE, &tr);
    for (size_t i = 0; i < set->k; i++, t1 += MLDSA_T1_BYTES) {
        poly *row = limb64_mldsa_matrix_row_var(&matrix);
        poly_product(kernels, row, row, s1, set->l);
        MLDSA_KERNEL(kernels, power2round)(t1, key->rows[i].t0, row, key->rows[i].s2);
        LIMB64_DECLASSIFY(t1, MLDSA_T1_BYTES);
        tr.len += MLDSA_T1_BYTES;
    }
    limb64_rider_finish(&tr, key->tr, HASH);
}

void limb64_mldsa_generate(const limb64_mldsa_set *set, limb64_mldsa_secret *key,
                           const unsigned char *seed, poly *room)
{
    const mldsa_strategy kernels = mldsa_current();
    const unsigned char shape[] = {set->k, set->l};
    unsigned char seeds[SEED + HASH + SEED];
    limb64_mldsa_small *s1 = (limb64_mldsa_small *)room, *s2 = s1 + set->l;

    limb64_read_once(key->seed, seed, SEED);
    limb64_mldsa_hash(seeds, sizeof seeds, key->seed, SEED, shape, sizeof shape);
    limb64_memcpy(public_key_of(set, key), set->shared_rho ? set->shared_rho : seeds, SEED);
    limb64_memcpy(key->signing_seed, seeds + SEED + HASH, SEED);
    limb64_mldsa_sample_small(kernels, s1, (size_t)set->l + set->k, seeds + SEED, set->eta);
    for (size_t i = 0; i < set->k; i++) {
        if (i < set->l)
            limb64_memcpy(key->rows[i].s1, &s1[i], N);
        else
            limb64_memset(key->rows[i].s1, 0, N);
        limb64_memcpy(key->rows[i].s2, &s2[i], N);
    }
    derive(set, kernels, key, room);
}

/* Returns a negative number if a value is out of range. */
static int32_t decode_small(const limb64_mldsa_set *set, int8_t *small, bit_reader *reader)
{
    int32_t signs = 0;
    for (size_t i = 0; i < N; i++) {
        const int32_t field = read_bits(reader, small_bits(set));
        signs |= 2 * set->eta - field;
        small[i] = (int8_t)(set->eta - field);
    }
    return signs;
}

/* The standard asks for no check. But a key whose parts disagree makes signatures that never
 * verify, or that are not independent of s1 and s2. Only K cannot be checked. */
bool limb64_mldsa_decode_key(const limb64_mldsa_set *set, limb64_mldsa_secret *key,
                             const unsigned char *buf, poly *room)
{
    bit_reader reader = reader_at(buf + 2 * SEED + HASH);
    int32_t signs = 0;
    uint32_t differences = 0;

    limb64_memset(key, 0, MLDSA_SECRET_BYTES(set->k));
    limb64_read_once(public_key_of(set, key), buf, SEED);
    limb64_memcpy(key->signing_seed, buf + SEED, SEED);
    for (size_t j = 0; j < set->l; j++)
        signs |= decode_small(set, key->rows[j].s1, &reader);
    for (size_t i = 0; i < set->k; i++)
        signs |= decode_small(set, key->rows[i].s2, &reader);
    if (!limb64_passed(limb64_mask(~(uint32_t)signs >> 31)))
        return false;

    derive(set, mldsa_current(), key, room);
    for (size_t i = 0; i < set->k; i++)
        for (size_t j = 0; j < N; j++)
            differences |= (uint32_t)(T0_TOP - read_bits(&reader, MLDSA_D) - key->rows[i].t0[j]);
    return limb64_passed(~limb64_nonzero_mask(differences) &
                         limb64_equal_mask(key->tr, buf + 2 * SEED, HASH));
}

static void encode_small(const limb64_mldsa_set *set, bit_writer *writer, const int8_t *small)
{
    for (size_t i = 0; i < N; i++)
        write_bits(writer, set->eta - small[i], small_bits(set));
}

void limb64_mldsa_encode_key(const limb64_mldsa_set *set, unsigned char *buf,
                             const limb64_mldsa_secret *key)
{
    bit_writer writer = writer_at(buf + 2 * SEED + HASH);

    limb64_memcpy(buf, key->rows + set->k, SEED);
    limb64_memcpy(buf + SEED, key->signing_seed, SEED);
    limb64_memcpy(buf + 2 * SEED, key->tr, HASH);
    for (size_t j = 0; j < set->l; j++)
        encode_small(set, &writer, key->rows[j].s1);
    for (size_t i = 0; i < set->k; i++)
        encode_small(set, &writer, key->rows[i].s2);
    for (size_t i = 0; i < set->k; i++)
        for (size_t j = 0; j < N; j++)
            write_bits(&writer, T0_TOP - key->rows[i].t0[j], MLDSA_D);
}

#endif
