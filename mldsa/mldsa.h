/* ML-DSA's parameter sets, its keys as a context stores them, and its three algorithms (FIPS 204,
 * sections 5 and 6). Each algorithm is compiled once. It works in `room`, which a function of the
 * set has on its stack, so a small set needs no more stack for a large one's being built. */
#ifndef LIMB64_MLDSA_MLDSA_H
#define LIMB64_MLDSA_MLDSA_H

#include <limb64/mldsa.h>

#include "core/secret/keys.h"
#include "mldsa/mldsa_sample.h"

enum {
    MLDSA_MAX_K = 8,
    MLDSA_MAX_OMEGA = 80,
    MLDSA_MAX_COMMITMENT_BYTES = 64,
};

/* The standard's table 1, but that gamma1 and gamma2 are given by the bits of a value of z and of
 * w1. The commitment's hash, c-tilde, has lambda / 4 bytes. */
typedef struct {
    uint8_t k, l, eta, tau, omega, z_bits, w1_bits, commitment_bytes;

    /* NULL in every set of the standard. A test of timing gives all of its keys this rho, since the
     * time to sample the matrix depends on that. */
    const unsigned char *shared_rho;
} limb64_mldsa_set;

static inline size_t mldsa_public_key_bytes(const limb64_mldsa_set *set)
{
    return MLDSA_SEED_BYTES + (size_t)set->k * MLDSA_T1_BYTES;
}

/* The sizes that z and the low part of w must stay below. */
static inline uint32_t mldsa_z_limit(const limb64_mldsa_set *set)
{
    return (1u << (set->z_bits - 1)) - (uint32_t)set->tau * set->eta;
}

static inline uint32_t mldsa_low_limit(const limb64_mldsa_set *set)
{
    return MLDSA_GAMMA2(set->w1_bits) - (uint32_t)set->tau * set->eta;
}

/* A stored key is this, with k rows, and then the public key. In a build that only verifies it is
 * the public key alone. */
typedef struct {
    int16_t t0[MLDSA_N];
    int8_t s1[MLDSA_N]; /* zeros from row l on */
    int8_t s2[MLDSA_N];
} limb64_mldsa_row;

typedef struct {
    unsigned char seed[MLDSA_SEED_BYTES];
    unsigned char signing_seed[MLDSA_SEED_BYTES]; /* K */
    unsigned char tr[MLDSA_HASH_BYTES];
    limb64_mldsa_row rows[];
} limb64_mldsa_secret;

#define MLDSA_SECRET_BYTES(k)                                                                      \
    (LIMB64_WITH_MLDSA_SIGN * (sizeof(limb64_mldsa_secret) + (k) * sizeof(limb64_mldsa_row)))

typedef struct {
    const unsigned char *context, *bytes;
    size_t context_len, len;
} limb64_mldsa_message;

/* mu = H(tr || 0 || context_len || context || message), from the only reading of the message. */
void limb64_mldsa_represent(unsigned char mu[MLDSA_HASH_BYTES],
                            const unsigned char tr[MLDSA_HASH_BYTES],
                            const limb64_mldsa_message *message);

/* The polynomials of `room` for deriving a public key or verifying: a vector, and rows of A. */
#define MLDSA_ROOM(l) ((l) + MLDSA_ROWS_AT_ONCE * (l))

/* Those for signing: all of A, three vectors, and the bytes of y and w1. */
#define MLDSA_SIGN_ROOM(k, l, z_bits, w1_bits)                                                     \
    ((k) * (l) + 2 * (k) + (l) + ((l) * (z_bits) + (k) * (w1_bits) + 31) / 32)

/* Fills in a stored key from the seed, which may be its own. */
void limb64_mldsa_generate(const limb64_mldsa_set *set, limb64_mldsa_secret *key,
                           const unsigned char *seed, limb64_mldsa_poly *room);

/* skDecode and the rest of a stored key, from one reading of `buf`. Is the key valid? */
bool limb64_mldsa_decode_key(const limb64_mldsa_set *set, limb64_mldsa_secret *key,
                             const unsigned char *buf, limb64_mldsa_poly *room);
void limb64_mldsa_encode_key(const limb64_mldsa_set *set, unsigned char *buf,
                             const limb64_mldsa_secret *key);

/* What the time of a signature depends on. The public calls' workloads choose their inputs by it.
 */
typedef struct {
    uint32_t candidates;
    uint32_t hinted; /* those whose responses passed, so that their hints were made */
} limb64_mldsa_effort;

/* `rnd` has 32 bytes. If no candidate passes, it writes nothing and gives an effort of 0. */
limb64_mldsa_effort limb64_mldsa_make_signature(const limb64_mldsa_set *set, unsigned char *sig,
                                                const limb64_mldsa_secret *key,
                                                const limb64_mldsa_message *message,
                                                const unsigned char *rnd, limb64_mldsa_poly *room);

/* Returns what limb64_mldsa_verify does. */
int limb64_mldsa_check_signature(const limb64_mldsa_set *set, const unsigned char *public_key,
                                 const limb64_mldsa_message *message, const unsigned char *sig,
                                 limb64_mldsa_poly *room);

/* A set, as the public calls reach it. `sign` is NULL in a build that only verifies. */
typedef struct {
    limb64_key_type key;
    size_t signature_size, sign_stack;
    limb64_mldsa_effort (*sign)(unsigned char *sig, const void *key,
                                const limb64_mldsa_message *message, const unsigned char *rnd);
    int (*verify)(const unsigned char *public_key, const limb64_mldsa_message *message,
                  const unsigned char *sig);
} limb64_mldsa_scheme;

static inline const limb64_mldsa_scheme *limb64_mldsa_scheme_of(const limb64_mldsa_context *ctx)
{
    return (const limb64_mldsa_scheme *)limb64_keys_type(LIMB64_KEY_STATE(ctx));
}

#define LIMB64_MLDSA_SETS(X) X(44) X(65) X(87)
extern const limb64_mldsa_scheme limb64_mldsa44, limb64_mldsa65, limb64_mldsa87;

#endif
