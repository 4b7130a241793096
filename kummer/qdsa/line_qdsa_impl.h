/* qDSA (Renes and Smith) on a line, as docs/schemes/kummer.md defines it. Part of
 * kummer/lines/line_impl.h. */
#include "core/hash/readings.h"
#include "kummer/qdsa/scheme.h"

enum {
    SIGNATURE_BYTES = LIMB64_CAT(LIMB64_QDSA_, LIMB64_CAT(FIELD, _SIGNATURE_SIZE)),
    SCALAR_BYTES = SIGNATURE_BYTES - BYTES,
};
_Static_assert(8 * SCALAR_BYTES >= ORDER_BITS, "a scalar fits");
_Static_assert(BYTES <= LIMB64_QDSA_MAX_PUBLIC_KEY_SIZE &&
                   SIGNATURE_BYTES <= LIMB64_QDSA_MAX_SIGNATURE_SIZE,
               "the MAX sizes of limb64/qdsa.h must allow for this line");

/* Both hashes of a signature have this just before the message. */
static void absorb_signer(limb64_sponge *state, const limb64_kummer_keys *keys,
                          const limb64_qdsa_message *m)
{
    limb64_sponge_absorb(state, keys->PUBLIC_KEY, BYTES);
    absorb_counted(state, m->context, m->context_len);
}

/* Absorbs all that comes before the message. */
static void challenge_start(limb64_sponge *state, const unsigned char *commitment,
                            const limb64_kummer_keys *keys, const limb64_qdsa_message *m)
{
    if (m->is_digest)
        HASH_START(state, "digest-challenge");
    else
        HASH_START(state, "sig-challenge");
    limb64_sponge_absorb(state, commitment, BYTES);
    absorb_signer(state, keys, m);
}

static void challenge_from_hash(uint64_t *h, const unsigned char hash[HASH_BYTES])
{
    scalar_from_hash(h, hash);
    scalar_with_parity(h, h, 0);
}

/* Out of line, so that the hash and the ladder use the same stack in turn. It hashes the
 * commitment as it was decoded: to hash one and check another would let a forger choose the second.
 */
static LIMB64_NOINLINE void challenge_to_verify(uint64_t *h, const uint64_t *commitment,
                                                const limb64_kummer_keys *keys,
                                                const limb64_qdsa_message *m)
{
    limb64_sponge state;
    unsigned char hash[HASH_BYTES];

    write_words(hash, BYTES, commitment);
    challenge_start(&state, hash, keys, m);
    limb64_sponge_absorb(&state, m->bytes, m->len);
    limb64_sponge_squeeze(&state, hash, sizeof hash);
    challenge_from_hash(h, hash);
}

static int qdsa_read_public_key(const limb64_key_type *type, void *key, const unsigned char *buf,
                                size_t len)
{
    limb64_kummer_keys *keys = key;
    unsigned char encoded[BYTES];
    uint64_t u[WORDS];

    (void)type, (void)len;
    limb64_read_once(encoded, buf, BYTES);
    if (!decode_var(u, encoded) || !on_curve_var(kummer_current(), u))
        return LIMB64_ERR_INVALID_KEY;
    limb64_memcpy(keys->PUBLIC_KEY, encoded, BYTES);
    return 0;
}

/* A line cannot tell s from l - s, so only the even one is valid. */
static bool read_response_var(uint64_t *s, const unsigned char *in)
{
    const uint64_t two[WORDS] = {2};
    uint64_t difference[WORDS];

    read_words(s, WORDS, in, SCALAR_BYTES);
    return s[0] % 2 == 0 && limbs_sub(difference, s, two, WORDS) == 0 &&
           limbs_sub(difference, s, order.r, WORDS) == 1;
}

static int qdsa_verify(const unsigned char *signature, const limb64_kummer_keys *keys,
                       const limb64_qdsa_message *m)
{
    strategy k = kummer_current();
    uint64_t commitment[WORDS], scalar[WORDS], u[WORDS];
    uint64_t of_base[POINT_WORDS], of_key[POINT_WORDS];

    if (!decode_var(commitment, signature) || !read_response_var(scalar, signature + BYTES))
        return LIMB64_ERR_INVALID_ENCODING;
    /* On u = 0 the ladder gives (0 : 0), which is related to everything. The key was checked when
     * it was read, but a context that a fault has cleared must not accept every signature. */
    if (!decode_var(u, keys->PUBLIC_KEY))
        return LIMB64_ERR_INVALID_KEY;
    multiply_base(k, of_base, scalar, NULL);
    challenge_to_verify(scalar, commitment, keys, m);
    multiply(k, of_key, scalar, u, NULL);
    return related_var(k, of_base, of_key, commitment) ? 0 : LIMB64_ERR_VERIFY_FAILED;
}

#if LIMB64_WITH_QDSA_SIGN

static void qdsa_expand(limb64_kummer_keys *keys, const unsigned char *mask)
{
    limb64_sponge state;
    unsigned char hash[HASH_BYTES];

    HASH_START(&state, "sig-key");
    limb64_sponge_absorb(&state, keys->SEED, sizeof keys->SEED);
    limb64_sponge_squeeze(&state, hash, sizeof hash);
    limb64_sponge_squeeze(&state, keys->NONCE_KEY, sizeof keys->NONCE_KEY);
    scalar_from_hash(keys->SCALAR, hash);
    publish(kummer_current(), keys->PUBLIC_KEY, keys->SCALAR, mask);
}

static int qdsa_read_secret_key(const limb64_key_type *type, void *key, const unsigned char *seed,
                                limb64_f_rng_t *f_rng, void *p_rng)
{
    (void)type;
    return adopt_seed(key, seed, qdsa_expand, f_rng, p_rng);
}

/* What a signature draws, in this order. */
typedef struct {
    unsigned char hedge[32];
    unsigned char mask[MASK_BYTES];
    unsigned char share[2 * MASK_BYTES]; /* of the key */
} signing_random;

static void shake_absorb(void *state, const unsigned char *in, size_t len)
{
    limb64_sponge_absorb(state, in, len);
}

static void shake_finish(void *state, unsigned char *hash)
{
    limb64_sponge_squeeze(state, hash, HASH_BYTES);
}

static const limb64_reading_hash shake = {sizeof(limb64_sponge), shake_absorb, shake_finish};
_Static_assert((int)HASH_BYTES == LIMB64_READING_DIGEST_SIZE, "a reading gives a whole hash");

/* The first reading of the message. `random` may be NULL. */
static LIMB64_NOINLINE void nonce(uint64_t *r, limb64_readings *message,
                                  const limb64_kummer_keys *keys, const limb64_qdsa_message *m,
                                  const signing_random *random)
{
    limb64_sponge state;

    if (m->is_digest)
        HASH_START(&state, "digest-nonce");
    else
        HASH_START(&state, "sig-nonce");
    limb64_sponge_absorb(&state, keys->NONCE_KEY, sizeof keys->NONCE_KEY);
    absorb_counted(&state, random ? random->hedge : NULL, random ? sizeof random->hedge : 0);
    absorb_signer(&state, keys, m);
    limb64_readings_for_nonce(message, &state);
    scalar_from_hash(r, message->nonce_digest);
}

/* The second reading, which fails if the message has changed. */
static LIMB64_NOINLINE int challenge_to_sign(uint64_t *h, limb64_readings *message,
                                             const unsigned char *commitment,
                                             const limb64_kummer_keys *keys,
                                             const limb64_qdsa_message *m)
{
    limb64_sponge state;
    unsigned char hash[HASH_BYTES];

    challenge_start(&state, commitment, keys, m);
    const int error = limb64_readings_for_challenge(message, &state, hash);
    if (!error)
        challenge_from_hash(h, hash);
    return error;
}

static int qdsa_sign(unsigned char *signature, const limb64_kummer_keys *keys,
                     const limb64_qdsa_message *given, limb64_f_rng_t *f_rng, void *p_rng)
{
    signing_random random;
    limb64_qdsa_message m = *given;
    limb64_readings message;
    limb64_sponge spare;
    unsigned char context[LIMB64_QDSA_MAX_CONTEXT_SIZE];
    unsigned char commitment[BYTES]; /* the signature may overlap the message */
    uint64_t r[WORDS];
    uint64_t h[WORDS];

    if (f_rng && limb64_masks_draw(&random, sizeof random, f_rng, p_rng) != 0)
        return LIMB64_ERR_RANDOM_FAILED;
    limb64_read_once(context, m.context, m.context_len); /* both hashes cover it too */
    m.context = context;
    limb64_readings_init(&message, &shake, &spare, m.bytes, m.len);

    nonce(r, &message, keys, &m, f_rng ? &random : NULL);
    publish(kummer_current(), commitment, r, f_rng ? random.mask : NULL);
    const int error = challenge_to_sign(h, &message, commitment, keys, &m);
    if (error)
        return error;
    if (f_rng)
        sub_masked_product(r, h, keys->SCALAR, random.share);
    else
        scalar_sub_product(r, r, h, keys->SCALAR);
    scalar_with_parity(r, r, 0);
    limb64_memcpy(signature, commitment, BYTES);
    write_words(signature + BYTES, SCALAR_BYTES, r);
    LIMB64_DECLASSIFY(signature, SIGNATURE_BYTES);
    return 0;
}

#else
#define qdsa_read_secret_key NULL
#define qdsa_sign NULL
#endif

const limb64_qdsa_scheme SYMBOL(qdsa) = {
    .key = {KUMMER_KEY_SIZES(BYTES), .stack = KUMMER_STACK + 1024, /* for the copies of qdsa_sign */
            .read_secret_key = qdsa_read_secret_key, .read_public_key = qdsa_read_public_key},
    .signature_size = SIGNATURE_BYTES,
    .sign = qdsa_sign,
    .verify = qdsa_verify,
};
const limb64_qdsa_answer SYMBOL(qdsa_answer) = {known_public_key, known_signature};
