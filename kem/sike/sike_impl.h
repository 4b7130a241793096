/* SIKE as submitted to round 3 of the NIST process, uncompressed. It is BROKEN (Castryck and Decru,
 * 2022) and must protect nothing. Define FIELD and FIELD_LABEL as for core/field/fp2.h, then
 * include this once.
 *
 *   secret key  s || sk3 || public key       ciphertext  c0 || c1 */
#include "core/hash/shake.h"
#include "core/libc.h"
#include "kem/scheme.h"
#include "kem/sike/sike.h"
#include "kem/sike/sike_sidh_impl.h"

#define PUBLIC_SIZE(name) LIMB64_CAT(LIMB64_KEM_INSECURE_SIKE_, LIMB64_CAT(FIELD, _##name##_SIZE))

enum {
    MESSAGE_BYTES = PUBLIC_SIZE(SHARED_SECRET), /* also of s and c1 */
    R_BYTES = (SIKE(E2) + 7) / 8,
    SK3_BYTES = (SIKE(SK3_BITS) + 7) / 8,
    SK3_LAST_BYTE_MASK = 0xff >> (8 * SK3_BYTES - SIKE(SK3_BITS)),
    SECRET_BYTES = MESSAGE_BYTES + SK3_BYTES,
    CIPHERTEXT_BYTES = TRIPLE_BYTES + MESSAGE_BYTES,
};
_Static_assert(PUBLIC_SIZE(PUBLIC_KEY) == TRIPLE_BYTES &&
                   PUBLIC_SIZE(SECRET_KEY) == SECRET_BYTES + TRIPLE_BYTES &&
                   PUBLIC_SIZE(CIPHERTEXT) == CIPHERTEXT_BYTES,
               "the public header disagrees with the parameters");

/* Above what the deepest call uses: its points, a few more for the formulas, and the kernels. On
 * x86-64, GCC gives the portable ones larger frames at -O3. */
enum {
    SIKE_STACK = (WALK_POINTS + 6) * sizeof(point) + 8 * (size_t)FP2_BYTES +
                 (LIMB64_TARGET_AARCH64 ? 1312 : 3360)
};

/* out = SHAKE256(head || tail). It reads both before it writes. */
static LIMB64_NOINLINE void hash(unsigned char *out, size_t out_len, const unsigned char *head,
                                 size_t head_len, const unsigned char *tail, size_t tail_len)
{
    limb64_sponge state;
    limb64_shake256_init(&state);
    limb64_sponge_absorb(&state, head, head_len);
    limb64_sponge_absorb(&state, tail, tail_len);
    limb64_sponge_squeeze(&state, out, out_len);
}

/* out = in xor H(the j-invariant shared with `peer`) */
static LIMB64_NOINLINE void apply_pad(fp_strategy k, unsigned char *out, const unsigned char *in,
                                      const unsigned char *peer, const unsigned char *n, side s)
{
    unsigned char pad[FP2_BYTES];
    sidh_exchange(k, pad, peer, n, s);
    hash(pad, MESSAGE_BYTES, pad, FP2_BYTES, NULL, 0);
    for (size_t i = 0; i < MESSAGE_BYTES; i++)
        out[i] = in[i] ^ pad[i];
}

/* r = H(m || pk), of which the ladder reads E2 bits, and c0 = its triple. */
static void ephemeral_key(fp_strategy k, unsigned char *c0, unsigned char *r,
                          const unsigned char *m, const unsigned char *pk)
{
    hash(r, R_BYTES, m, MESSAGE_BYTES, pk, TRIPLE_BYTES);
    sidh_generate(k, c0, r, SIDE_2);
}

static int gen_key(const limb64_key_type *type, void *key, limb64_f_rng_t *f_rng, void *p_rng,
                   bool masked)
{
    unsigned char *sk = key;
    unsigned char secret[SECRET_BYTES];
    unsigned char *sk3 = secret + MESSAGE_BYTES;

    (void)type, (void)masked;
    /* Two draws, not one: the known answers depend on it. */
    if (f_rng(p_rng, secret, MESSAGE_BYTES) != 0 || f_rng(p_rng, sk3, SK3_BYTES) != 0)
        return LIMB64_ERR_RANDOM_FAILED;
    sk3[SK3_BYTES - 1] &= SK3_LAST_BYTE_MASK;
    limb64_memcpy(sk, secret, SECRET_BYTES);
    sidh_generate(fp_current(), sk + SECRET_BYTES, sk3, SIDE_3);
    LIMB64_DECLASSIFY(sk + SECRET_BYTES, TRIPLE_BYTES);
    return 0;
}

static int encaps(const limb64_key_type *type, unsigned char *ct, unsigned char *ss,
                  const unsigned char *key, limb64_f_rng_t *f_rng, void *p_rng, bool masked)
{
    fp_strategy k = fp_current();
    unsigned char m[MESSAGE_BYTES];
    unsigned char r[R_BYTES];
    const unsigned char *pk = key + SECRET_BYTES;

    (void)type, (void)masked;
    if (f_rng(p_rng, m, MESSAGE_BYTES) != 0)
        return LIMB64_ERR_RANDOM_FAILED;
    ephemeral_key(k, ct, r, m, pk);
    apply_pad(k, ct + TRIPLE_BYTES, m, pk, r, SIDE_2);
    LIMB64_DECLASSIFY(ct, CIPHERTEXT_BYTES);
    hash(ss, MESSAGE_BYTES, m, MESSAGE_BYTES, ct, CIPHERTEXT_BYTES);
    return 0;
}

static int decaps(const limb64_key_type *type, unsigned char *ss, const unsigned char *ct,
                  const unsigned char *sk, limb64_f_rng_t *f_rng, void *p_rng)
{
    fp_strategy k = fp_current();
    unsigned char prefix[MESSAGE_BYTES]; /* m if c0 re-encrypts, else s */

    (void)type, (void)f_rng, (void)p_rng;
    /* A c0 that is refused here would not re-encrypt, and it is public, so this may branch. */
    limb64_memcpy(prefix, sk, MESSAGE_BYTES);
    if (triple_is_valid_var(k, ct, SIDE_3)) {
        unsigned char m[MESSAGE_BYTES];
        unsigned char r[R_BYTES];
        unsigned char c0[TRIPLE_BYTES];
        apply_pad(k, m, ct + TRIPLE_BYTES, ct, sk + MESSAGE_BYTES, SIDE_3);
        ephemeral_key(k, c0, r, m, sk + SECRET_BYTES);
        limb64_copy_if(prefix, m, MESSAGE_BYTES, limb64_equal_mask(c0, ct, TRIPLE_BYTES));
    }
    hash(ss, MESSAGE_BYTES, prefix, MESSAGE_BYTES, ct, CIPHERTEXT_BYTES);
    return 0;
}

/* A key is valid if sk3 is in range, and the public key is the one that it makes. */
static int read_secret_key(const limb64_key_type *type, void *key, const unsigned char *sk,
                           limb64_f_rng_t *f_rng, void *p_rng)
{
    unsigned char pk[TRIPLE_BYTES];
    unsigned char masked = sk[SECRET_BYTES - 1] & SK3_LAST_BYTE_MASK;

    (void)type, (void)f_rng, (void)p_rng;
    sidh_generate(fp_current(), pk, sk + MESSAGE_BYTES, SIDE_3);
    uint64_t valid = limb64_equal_mask(pk, sk + SECRET_BYTES, TRIPLE_BYTES) &
                     limb64_equal_mask(&masked, &sk[SECRET_BYTES - 1], 1);
    if (!limb64_passed(valid))
        return LIMB64_ERR_INVALID_KEY;
    limb64_memcpy(key, sk, SECRET_BYTES + TRIPLE_BYTES);
    LIMB64_DECLASSIFY((unsigned char *)key + SECRET_BYTES, TRIPLE_BYTES);
    return 0;
}

static int read_public_key(const limb64_key_type *type, void *key, const unsigned char *buf,
                           size_t len)
{
    unsigned char pk[TRIPLE_BYTES];

    (void)type, (void)len;
    limb64_read_once(pk, buf, TRIPLE_BYTES);
    if (!triple_is_valid_var(fp_current(), pk, SIDE_2))
        return LIMB64_ERR_INVALID_KEY;
    limb64_memcpy((unsigned char *)key + SECRET_BYTES, pk, TRIPLE_BYTES);
    return 0;
}

bool SIKE_SYMBOL(ciphertext_is_valid_var)(const unsigned char *ct)
{
    return triple_is_valid_var(fp_current(), ct, SIDE_3);
}

const limb64_kem_scheme LIMB64_CAT(limb64_insecure_sike_, FIELD_LABEL) = {
    .key = {.secret_key_size = PUBLIC_SIZE(SECRET_KEY),
            .public_key_size = PUBLIC_SIZE(PUBLIC_KEY),
            .secret_part_size = SECRET_BYTES,
            .public_key_at = SECRET_BYTES,
            .stack = SIKE_STACK,
            .read_secret_key = read_secret_key,
            .gen_key = gen_key,
            .read_public_key = read_public_key},
    .ciphertext_size = PUBLIC_SIZE(CIPHERTEXT),
    .shared_secret_size = PUBLIC_SIZE(SHARED_SECRET),
    .encaps = encaps,
    .decaps = decaps,
    .known_answer = SIKE_SYMBOL(known_answer),
};
