/* X25519 (RFC 7748). Its fixed-base multiplication is on Ed25519's curve, so the two are compiled
 * together, around one table. */
#include "kummer/x25519/x25519.h"

#include "core/dh_scheme.h"
#include "core/strategy/build.h"

#if LIMB64_FIELD_ON_X25519
#define FIELD X25519
#define FIELD_LABEL x25519
#include "kummer/x25519/constants_x25519.h"

#include "kummer/lines/curve_impl.h"

/* Clears the lowest three bits and the highest, and sets the one below that. */
static inline void read_clamped(uint64_t *r, const unsigned char scalar[BYTES])
{
    read_words(r, WORDS, scalar, BYTES);
    r[0] &= ~UINT64_C(7);
    r[WORDS - 1] = r[WORDS - 1] << 1 >> 1 | UINT64_C(1) << 62;
}

#if LIMB64_WITH_EDDSA
#include "kummer/ed25519/ed25519_impl.h"
#endif

void limb64_x25519(unsigned char out[32], const unsigned char scalar[32], const unsigned char *u,
                   const unsigned char *mask)
{
    strategy k = kummer_current();
    uint64_t clamped[WORDS];
    uint64_t operand[WORDS];
    uint64_t xz[LADDER_WORDS];

    read_clamped(clamped, scalar);
    if (u) {
        read_words(operand, WORDS, u, BYTES);
        operand[WORDS - 1] &= UINT64_MAX >> 1;
        multiply(k, xz, clamped, operand, mask);
    } else {
        limb64_order_reduce(operand, clamped, WORDS, &order);
        multiply_base(k, xz, operand, mask);
    }
    encode(k, out, xz);
}

static void expand(limb64_kummer_keys *keys, const unsigned char *mask)
{
    limb64_x25519(keys->PUBLIC_KEY, keys->SEED, NULL, mask);
    LIMB64_DECLASSIFY(keys->PUBLIC_KEY, BYTES);
}

static int read_secret_key(const limb64_key_type *type, void *key, const unsigned char *seed,
                           limb64_f_rng_t *f_rng, void *p_rng)
{
    (void)type;
    return adopt_seed(key, seed, expand, f_rng, p_rng);
}

static int read_secret_key_alone(const limb64_key_type *type, void *key, const unsigned char *seed)
{
    limb64_kummer_keys *keys = key;
    (void)type;
    limb64_memcpy(keys->SEED, seed, sizeof keys->SEED);
    return 0;
}

/* RFC 7748 makes every string a public key. */
static int read_public_key(const limb64_key_type *type, void *key, const unsigned char *buf,
                           size_t len)
{
    limb64_kummer_keys *keys = key;
    (void)type, (void)len;
    limb64_memcpy(keys->PUBLIC_KEY, buf, BYTES);
    return 0;
}

/* The result is zero exactly if the peer's key has small order, so that verdict is public. */
static int agree(unsigned char *secret, const void *key, const unsigned char *peer, size_t len,
                 limb64_f_rng_t *f_rng, void *p_rng)
{
    const limb64_kummer_keys *keys = key;
    unsigned char shared[BYTES], mask[MASK_BYTES];
    uint64_t bits = 0;

    (void)len;
    if (f_rng && limb64_masks_draw(mask, sizeof mask, f_rng, p_rng) != 0)
        return LIMB64_ERR_RANDOM_FAILED;
    limb64_x25519(shared, keys->SEED, peer, f_rng ? mask : NULL);
    for (size_t i = 0; i < WORDS; i++)
        bits |= limbs_load(shared + 8 * i);
    if (!limb64_passed(limb64_nonzero_mask(bits)))
        return LIMB64_ERR_INVALID_KEY;
    limb64_memcpy(secret, shared, BYTES);
    return 0;
}

const limb64_dh_scheme limb64_x25519_dh = {
    .key = {KUMMER_KEY_SIZES(BYTES), .stack = KUMMER_STACK, .read_secret_key = read_secret_key,
            .read_secret_key_alone = read_secret_key_alone, .read_public_key = read_public_key},
    .shared_secret_size = BYTES,
    .agree = agree,
    .known_secret = known_secret,
};
#endif
