/* ML-KEM (FIPS 203): the transform of K-PKE into a KEM, the checks of its keys, and its sets. */
#include "kem/mlkem/mlkem.h"

#include "core/hash/shake.h"
#include "core/libc.h"
#include "core/secret/secret.h"
#include "kem/mlkem/mlkem_constants.h"
#include "kem/scheme.h"

#if LIMB64_WITH_MLKEM

enum { SEED = MLKEM_SEED_BYTES };

static size_t hash_at(const limb64_mlkem_set *set)
{
    return MLKEM_S_AT + mlkem_vector_bytes(set);
}

static size_t ek_at(const limb64_mlkem_set *set)
{
    return hash_at(set) + SEED;
}

/* out = the hash of head || tail: 64 bytes of SHA3-512, or 32 of SHA3-256. */
static LIMB64_NOINLINE void hash(limb64_sponge_kind kind, unsigned char *out,
                                 const unsigned char *head, size_t head_len,
                                 const unsigned char *tail, size_t tail_len)
{
    limb64_sponge sponge;
    limb64_sponge_init(&sponge, kind);
    limb64_sponge_absorb(&sponge, head, head_len);
    limb64_sponge_absorb(&sponge, tail, tail_len);
    limb64_sponge_squeeze(&sponge, out, kind == LIMB64_SHA3_512 ? 2 * SEED : SEED);
}

int limb64_mlkem_read_public_key(const limb64_mlkem_set *set, unsigned char *key,
                                 const unsigned char *ek)
{
    unsigned char copy[LIMB64_KEM_MAX_PUBLIC_KEY_SIZE];
    const size_t len = mlkem_ek_bytes(set);

    limb64_read_once(copy, ek, len);
    if (!limb64_mlkem_pke_in_range(set, copy))
        return LIMB64_ERR_INVALID_KEY;
    limb64_memcpy(key + ek_at(set), copy, len);
    hash(LIMB64_SHA3_256, key + hash_at(set), copy, len, NULL, 0);
    return 0;
}

void limb64_mlkem_expand(const limb64_mlkem_set *set, unsigned char *key)
{
    limb64_rider h = {.next = key + ek_at(set)};
    unsigned char seeds[2 * SEED];

    limb64_sponge_init(&h.sponge, LIMB64_SHA3_256);
    hash(LIMB64_SHA3_512, seeds, key + MLKEM_D_AT, SEED, &set->k, 1);
    if (set->shared_rho)
        limb64_memcpy(seeds, set->shared_rho, SEED);
    limb64_mlkem_pke_generate(set, key + ek_at(set), key + MLKEM_S_AT, seeds, &h);
    limb64_rider_finish(&h, key + hash_at(set), SEED);
}

void limb64_mlkem_encaps(const limb64_mlkem_set *set, unsigned char *ct, unsigned char *ss,
                         const unsigned char *key, const unsigned char *m)
{
    unsigned char derived[2 * SEED]; /* the shared secret, then the coins */
    hash(LIMB64_SHA3_512, derived, m, SEED, key + hash_at(set), SEED);
    limb64_mlkem_pke_encrypt(set, ct, NULL, key + ek_at(set), m, derived + SEED, NULL);
    LIMB64_DECLASSIFY(ct, mlkem_ct_bytes(set));
    limb64_memcpy(ss, derived, SEED);
}

void limb64_mlkem_decaps(const limb64_mlkem_set *set, unsigned char *ss, const unsigned char *given,
                         const unsigned char *key)
{
    unsigned char ct[LIMB64_KEM_MAX_CIPHERTEXT_SIZE];
    limb64_rider j = {.next = ct, .len = mlkem_ct_bytes(set)};
    unsigned char m[SEED], derived[2 * SEED], secret[SEED];

    /* To decrypt one ciphertext and compare with another would tell their sender about the key. */
    limb64_read_once(ct, given, j.len);
    limb64_sponge_init(&j.sponge, LIMB64_SHAKE256);
    limb64_sponge_absorb(&j.sponge, key + MLKEM_Z_AT, SEED);
    limb64_mlkem_pke_decrypt(set, m, key + MLKEM_S_AT, ct);
    hash(LIMB64_SHA3_512, derived, m, SEED, key + hash_at(set), SEED);
    uint64_t equal =
        limb64_mlkem_pke_encrypt(set, NULL, ct, key + ek_at(set), m, derived + SEED, &j);
    limb64_rider_finish(&j, secret, SEED);
    limb64_copy_if(secret, derived, SEED, equal);
    limb64_memcpy(ss, secret, SEED);
}

/* Checks the expanded form s || ek || H(ek) || z.
 *
 * The standard asks only for the hash. A damaged s would pass that and then give a wrong secret for
 * every ciphertext, so s must also decrypt what ek encrypts. */
static bool expanded_key_is_valid(const limb64_mlkem_set *set, const unsigned char *s)
{
    const unsigned char *ek = s + mlkem_vector_bytes(set), *claimed = ek + mlkem_ek_bytes(set);
    unsigned char digest[SEED], m[SEED], ct[LIMB64_KEM_MAX_CIPHERTEXT_SIZE];

    LIMB64_DECLASSIFY(ek, mlkem_ek_bytes(set) + SEED);
    hash(LIMB64_SHA3_256, digest, ek, mlkem_ek_bytes(set), NULL, 0);
    if (limb64_memcmp(digest, claimed, SEED) != 0 || !limb64_mlkem_pke_in_range(set, ek))
        return false;
    limb64_mlkem_pke_encrypt(set, ct, NULL, ek, digest, digest, NULL);
    limb64_mlkem_pke_decrypt(set, m, s, ct);
    uint64_t valid = limb64_mlkem_pke_in_range(set, s) & limb64_equal_mask(m, digest, SEED);
    return limb64_passed(valid);
}

static int read_secret_key(const limb64_key_type *type, void *key, const unsigned char *buf,
                           limb64_f_rng_t *f_rng, void *p_rng)
{
    (void)f_rng, (void)p_rng;
    limb64_memcpy(key, buf, 2 * SEED);
    limb64_mlkem_expand(type->parameters, key);
    return 0;
}

static int read_expanded_key(const limb64_key_type *type, void *stored, const unsigned char *buf)
{
    const limb64_mlkem_set *set = type->parameters;
    const unsigned char *ek = buf + mlkem_vector_bytes(set), *digest = ek + mlkem_ek_bytes(set);
    unsigned char *key = stored;

    if (!expanded_key_is_valid(set, buf))
        return LIMB64_ERR_INVALID_KEY;
    limb64_wipe(key + MLKEM_D_AT, SEED);
    limb64_memcpy(key + MLKEM_Z_AT, digest + SEED, SEED);
    limb64_memcpy(key + MLKEM_S_AT, buf, mlkem_vector_bytes(set));
    limb64_memcpy(key + hash_at(set), digest, SEED);
    limb64_memcpy(key + ek_at(set), ek, mlkem_ek_bytes(set));
    return 0;
}

static void write_expanded_key(const limb64_key_type *type, unsigned char *buf, const void *stored)
{
    const unsigned char *key = stored;
    const limb64_mlkem_set *set = type->parameters;
    unsigned char *ek = buf + mlkem_vector_bytes(set), *digest = ek + mlkem_ek_bytes(set);

    limb64_memcpy(buf, key + MLKEM_S_AT, mlkem_vector_bytes(set));
    limb64_memcpy(ek, key + ek_at(set), mlkem_ek_bytes(set));
    limb64_memcpy(digest, key + hash_at(set), SEED);
    limb64_memcpy(digest + SEED, key + MLKEM_Z_AT, SEED);
}

static int read_public_key(const limb64_key_type *type, void *key, const unsigned char *buf,
                           size_t len)
{
    (void)len;
    return limb64_mlkem_read_public_key(type->parameters, key, buf);
}

static int encaps(const limb64_key_type *type, unsigned char *ct, unsigned char *ss,
                  const unsigned char *key, limb64_f_rng_t *f_rng, void *p_rng, bool masked)
{
    unsigned char m[SEED];
    (void)masked;
    if (f_rng(p_rng, m, SEED) != 0)
        return LIMB64_ERR_RANDOM_FAILED;
    limb64_mlkem_encaps(type->parameters, ct, ss, key, m);
    return 0;
}

static int decaps(const limb64_key_type *type, unsigned char *ss, const unsigned char *ct,
                  const unsigned char *key, limb64_f_rng_t *f_rng, void *p_rng)
{
    (void)f_rng, (void)p_rng;
    limb64_mlkem_decaps(type->parameters, ss, ct, key);
    return 0;
}

#define SIZE(bits, name) LIMB64_KEM_MLKEM##bits##_##name##_SIZE

#define DEFINE_SET(bits, k, eta1, du, dv)                                                          \
    _Static_assert(SIZE(bits, PUBLIC_KEY) == MLKEM_POLY_BYTES * (k) + SEED &&                      \
                       SIZE(bits, EXPANDED_KEY) == 2 * MLKEM_POLY_BYTES * (k) + 3 * SEED &&        \
                       SIZE(bits, CIPHERTEXT) == MLKEM_N / 8 * ((k) * (du) + (dv)),                \
                   "the public header disagrees with the parameters");                             \
    const limb64_mlkem_set limb64_mlkem_set_##bits = {k, eta1, du, dv, NULL};                      \
    const limb64_kem_scheme limb64_mlkem##bits = {                                                 \
        .key = {.secret_key_size = SIZE(bits, SECRET_KEY),                                         \
                .public_key_size = SIZE(bits, PUBLIC_KEY),                                         \
                .expanded_key_size = SIZE(bits, EXPANDED_KEY),                                     \
                .secret_part_size = MLKEM_S_AT + MLKEM_POLY_BYTES * (k),                           \
                .public_key_at = MLKEM_S_AT + MLKEM_POLY_BYTES * (k) + SEED,                       \
                .stack = MLKEM_STACK,                                                              \
                .parameters = &limb64_mlkem_set_##bits,                                            \
                .read_secret_key = read_secret_key,                                                \
                .read_public_key = read_public_key,                                                \
                .read_expanded_key = read_expanded_key,                                            \
                .write_expanded_key = write_expanded_key},                                         \
        .ciphertext_size = SIZE(bits, CIPHERTEXT),                                                 \
        .shared_secret_size = SIZE(bits, SHARED_SECRET),                                           \
        .encaps = encaps,                                                                          \
        .decaps = decaps,                                                                          \
        .known_answer = limb64_mlkem_##bits##_known_answer,                                        \
        .known_rejection = limb64_mlkem_##bits##_known_rejection,                                  \
    }

#if LIMB64_WITH_MLKEM_512
DEFINE_SET(512, 2, 3, 10, 4);
#endif
#if LIMB64_WITH_MLKEM_768
DEFINE_SET(768, 3, 2, 10, 4);
#endif
#if LIMB64_WITH_MLKEM_1024
DEFINE_SET(1024, 4, 2, 11, 5);
#endif

#endif
