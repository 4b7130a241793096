/* Ed25519 (RFC 8032, section 5.1), with the rules of acceptance of docs/schemes/ed25519.md. Part of
 * kummer/x25519/x25519.c.
 *
 * Beside the RFC's seed, prefix and encoded A, a stored key has A as a base of edwards_impl.h, and
 * the negative of its secret scalar modulo l. */
#include "core/hash/readings.h"
#include "core/hash/sha512.h"
#include "kummer/ed25519/constants_ed25519.h"
#include "kummer/ed25519/ed25519.h"

#include "kummer/ed25519/edwards_impl.h"

#define KEY_POINT LIMB64_PRIVATE(point)

enum { SIGNATURE_BYTES = LIMB64_EDDSA_ED25519_SIGNATURE_SIZE };
_Static_assert(sizeof((limb64_eddsa_keys *)0)->KEY_POINT == EDWARDS_WORDS * sizeof(uint64_t),
               "a key holds a base");

/* Starts the hash of R, A and the message. */
static void challenge_start(limb64_sha512_context *state, const unsigned char *commitment,
                            const limb64_eddsa_keys *keys)
{
    limb64_sha512_begin(state, SHA512_BYTES);
    limb64_sha512_add(state, commitment, BYTES);
    limb64_sha512_add(state, keys->PUBLIC_KEY, BYTES);
}

/* Out of line, so that the hash and the ladder use the same stack in turn. */
static LIMB64_NOINLINE void challenge_to_verify(uint64_t *h, const unsigned char *commitment,
                                                const limb64_eddsa_keys *keys,
                                                const unsigned char *msg, size_t len)
{
    limb64_sha512_context state;
    unsigned char hash[HASH_BYTES];

    challenge_start(&state, commitment, keys);
    limb64_sha512_add(&state, msg, len);
    limb64_sha512_end(&state, hash);
    scalar_from_hash(h, hash);
}

static int ed25519_read_public_key(const limb64_key_type *type, void *key, const unsigned char *buf,
                                   size_t len)
{
    limb64_eddsa_keys *keys = key;
    unsigned char encoded[BYTES];
    uint64_t base[EDWARDS_WORDS];

    (void)type, (void)len;
    limb64_read_once(encoded, buf, BYTES);
    const int error = edwards_decode_var(kummer_current(), base, encoded);
    if (error)
        return error;
    limb64_memcpy(keys->PUBLIC_KEY, encoded, BYTES);
    limb64_memcpy(keys->KEY_POINT, base, sizeof base);
    return 0;
}

/* R is never decoded. An R that is off the curve differs from the encoding of any point. */
static int ed25519_verify(const unsigned char *given, const limb64_eddsa_keys *keys,
                          const unsigned char *msg, size_t len)
{
    strategy k = kummer_current();
    const uint64_t *key = keys->KEY_POINT;
    unsigned char signature[SIGNATURE_BYTES], expected[BYTES];
    uint64_t n[WORDS], t[WORDS];
    uint64_t of_base[EDWARDS_WORDS], of_key[EDWARDS_WORDS];

    limb64_read_once(signature, given, sizeof signature);
    read_words(n, WORDS, signature + BYTES, BYTES);
    if (limbs_sub(t, n, order.r, WORDS) == 0 || !read_y_var(t, signature) || has_small_order_var(t))
        return LIMB64_ERR_INVALID_ENCODING;
    /* The key was checked when it was read, but a context that a fault has cleared must not accept
     * every signature. */
    if (fe_equal_var(key + BASE_U, fe_zero) || has_small_order_var(key + BASE_Y))
        return LIMB64_ERR_INVALID_KEY;

    edwards_multiply_base(k, of_base, n, NULL);
    challenge_to_verify(n, signature, keys, msg, len);
    edwards_multiply(k, of_key, n, key, NULL);
    edwards_subtract(k, of_base, of_key);
    edwards_encode(k, expected, of_base);
    return limb64_memcmp(expected, signature, BYTES) == 0 ? 0 : LIMB64_ERR_VERIFY_FAILED;
}

#if LIMB64_WITH_EDDSA_SIGN

/* The scalar is clamped as X25519's is. It is no multiple of l, since 8 l is above 2^255. */
static int ed25519_read_secret_key(const limb64_key_type *type, void *key,
                                   const unsigned char *seed, limb64_f_rng_t *f_rng, void *p_rng)
{
    strategy k = kummer_current();
    limb64_eddsa_keys *keys = key;
    uint64_t *base = keys->KEY_POINT;
    unsigned char hash[HASH_BYTES], mask[MASK_BYTES];
    uint64_t clamped[WORDS], a[WORDS], point[EDWARDS_WORDS];

    (void)type;
    if (f_rng && limb64_masks_draw(mask, sizeof mask, f_rng, p_rng) != 0)
        return LIMB64_ERR_RANDOM_FAILED;
    limb64_read_once(keys->SEED, seed, sizeof keys->SEED);
    limb64_sha512_digest(hash, sizeof hash, keys->SEED, sizeof keys->SEED);
    limb64_memcpy(keys->NONCE_KEY, hash + BYTES, sizeof keys->NONCE_KEY);
    read_clamped(clamped, hash);
    limb64_order_reduce(a, clamped, WORDS, &order);
    limbs_sub(keys->SCALAR, order.r, a, WORDS);

    edwards_multiply_base(k, point, a, f_rng ? mask : NULL);
    edwards_encode(k, keys->PUBLIC_KEY, point);
    LIMB64_DECLASSIFY(keys->PUBLIC_KEY, BYTES);
    limb64_memcpy(base + BASE_X, point + POINT_X, sizeof a);
    limb64_memcpy(base + BASE_Y, point + POINT_Y, sizeof a);
    fe_add(point + POINT_X, fe_one, base + BASE_Y);
    fe_sub(point + POINT_Z, fe_one, base + BASE_Y);
    limb64_fp_divide(base + BASE_U, point + POINT_X, point + POINT_Z, prime, BITS);
    LIMB64_DECLASSIFY(base, sizeof keys->KEY_POINT);
    return 0;
}

static void sha512_absorb(void *state, const unsigned char *in, size_t len)
{
    limb64_sha512_add(state, in, len);
}

static void sha512_finish(void *state, unsigned char *hash)
{
    limb64_sha512_end(state, hash);
}

static const limb64_reading_hash sha512 = {sizeof(limb64_sha512_context), sha512_absorb,
                                           sha512_finish};
_Static_assert((int)HASH_BYTES == LIMB64_READING_DIGEST_SIZE, "a reading gives a whole hash");

/* What a masked signature draws, in this order. */
typedef struct {
    unsigned char mask[MASK_BYTES];
    unsigned char nonce_share[HASH_BYTES], key_share[HASH_BYTES];
} signing_random;

/* point = [r + m]B - [m]B, for a uniform m. One message always has one nonce r, so its digits in
 * the comb could otherwise be read from the mean of many power traces. */
static LIMB64_NOINLINE void multiply_base_in_shares(strategy k, uint64_t *point, const uint64_t *r,
                                                    const signing_random *random)
{
    uint64_t share[WORDS], of_share[EDWARDS_WORDS];

    scalar_from_hash(share, random->nonce_share);
    edwards_multiply_base(k, of_share, share, random->mask);
    limb64_order_add(share, share, r, &order);
    edwards_multiply_base(k, point, share, random->mask);
    edwards_subtract(k, point, of_share);
}

static int ed25519_sign(unsigned char *signature, const limb64_eddsa_keys *keys,
                        const unsigned char *msg, size_t len, limb64_f_rng_t *f_rng, void *p_rng)
{
    strategy k = kummer_current();
    signing_random random;
    limb64_readings message;
    limb64_sha512_context state, spare;
    unsigned char hash[HASH_BYTES];
    unsigned char commitment[BYTES]; /* the signature may overlap the message */
    uint64_t r[WORDS], h[WORDS], point[EDWARDS_WORDS];

    if (f_rng && limb64_masks_draw(&random, sizeof random, f_rng, p_rng) != 0)
        return LIMB64_ERR_RANDOM_FAILED;
    limb64_readings_init(&message, &sha512, &spare, msg, len);

    limb64_sha512_begin(&state, SHA512_BYTES);
    limb64_sha512_add(&state, keys->NONCE_KEY, sizeof keys->NONCE_KEY);
    limb64_readings_for_nonce(&message, &state);
    scalar_from_hash(r, message.nonce_digest);
    if (f_rng)
        multiply_base_in_shares(k, point, r, &random);
    else
        edwards_multiply_base(k, point, r, NULL);
    edwards_encode(k, commitment, point);
    LIMB64_DECLASSIFY(commitment, BYTES);

    challenge_start(&state, commitment, keys);
    const int error = limb64_readings_for_challenge(&message, &state, hash);
    if (error)
        return error;
    scalar_from_hash(h, hash);
    if (f_rng)
        sub_masked_product(r, h, keys->SCALAR, random.key_share);
    else
        scalar_sub_product(r, r, h, keys->SCALAR);
    limb64_memcpy(signature, commitment, BYTES);
    write_words(signature + BYTES, BYTES, r);
    LIMB64_DECLASSIFY(signature, SIGNATURE_BYTES);
    return 0;
}

#else
#define ed25519_read_secret_key NULL
#define ed25519_sign NULL
#endif

const limb64_eddsa_scheme limb64_ed25519_eddsa = {
    .key = {.secret_key_size = LIMB64_EDDSA_ED25519_SECRET_KEY_SIZE,
            .public_key_size = LIMB64_EDDSA_ED25519_PUBLIC_KEY_SIZE,
            .secret_part_size = offsetof(limb64_eddsa_keys, PUBLIC_KEY),
            .public_key_at = offsetof(limb64_eddsa_keys, PUBLIC_KEY),
            .stack = KUMMER_STACK + 1024, /* for the copies of ed25519_sign */
            .read_secret_key = ed25519_read_secret_key,
            .read_public_key = ed25519_read_public_key},
    .sign = ed25519_sign,
    .verify = ed25519_verify,
};
