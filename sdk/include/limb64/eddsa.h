/* Ed25519 signatures (RFC 8032), in the pure form: no context, and no hash of the message first.
 *
 * A secret key is the 32-byte seed, and any 32 bytes are one. A public key is a point of 32 bytes.
 * A signature is a point R and then a number s, of 32 bytes each. These are the forms of the RFC,
 * of X.509 and of OpenSSL. */
#ifndef LIMB64_EDDSA_H
#define LIMB64_EDDSA_H

#include <limb64/keys.h>

/* Names a curve: one of the LIMB64_EDDSA_* identifiers. */
typedef int limb64_eddsa_id;

/* Each curve's identifier, and its sizes in bytes. */
#define LIMB64_EDDSA_ED25519 0x701
#define LIMB64_EDDSA_ED25519_PUBLIC_KEY_SIZE 32
#define LIMB64_EDDSA_ED25519_SECRET_KEY_SIZE 32
#define LIMB64_EDDSA_ED25519_SIGNATURE_SIZE 64

/* The largest size among the curves that are built. These may grow in a release. */
#define LIMB64_EDDSA_MAX_PUBLIC_KEY_SIZE 32
#define LIMB64_EDDSA_MAX_SECRET_KEY_SIZE 32
#define LIMB64_EDDSA_MAX_SIGNATURE_SIZE 64

#ifdef __cplusplus
extern "C" {
#endif

/* What a context holds. It is not for callers. */
typedef struct limb64_eddsa_keys {
    unsigned char LIMB64_PRIVATE(seed)[32];
    unsigned char LIMB64_PRIVATE(nonce_key)[32];
    uint64_t LIMB64_PRIVATE(scalar)[4];
    unsigned char LIMB64_PRIVATE(public_key)[32];
    uint64_t LIMB64_PRIVATE(point)[12];
} limb64_eddsa_keys;

/* A curve, and at most one public key or key pair. */
typedef struct limb64_eddsa_context {
    struct limb64_key_state LIMB64_PRIVATE(state);
    limb64_eddsa_keys LIMB64_PRIVATE(key);
} limb64_eddsa_context;

/* Besides the errors that it lists, each call below that takes a context and returns int gives
 * - LIMB64_ERR_BAD_INPUT_DATA for a NULL pointer (p_rng may always be NULL), and
 * - LIMB64_ERR_NOT_SET_UP if limb64_eddsa_setup has not succeeded on the context.
 * A failed call leaves the context as it was and writes to no buffer. An output may overlap an
 * input, but not the context. A message of length 0 may be NULL.
 *
 * In a build without LIMB64_WITH_EDDSA_SIGN, the calls that generate or read a secret key, or sign,
 * give LIMB64_ERR_FEATURE_UNAVAILABLE. */

/* Makes `ctx` empty, and safe to set up or free. Ignores NULL. */
LIMB64_API void limb64_eddsa_init(limb64_eddsa_context *ctx);

/* Wipes `ctx` and leaves it as limb64_eddsa_init does. Ignores NULL. */
LIMB64_API void limb64_eddsa_free(limb64_eddsa_context *ctx);

/* Selects a curve, and wipes any key that `ctx` held.
 * Errors: LIMB64_ERR_BAD_INPUT_DATA (unknown `id`), LIMB64_ERR_FEATURE_UNAVAILABLE. */
LIMB64_API LIMB64_MUST_CHECK int limb64_eddsa_setup(limb64_eddsa_context *ctx, limb64_eddsa_id id);

/* The same for one curve. */
LIMB64_API LIMB64_MUST_CHECK int limb64_eddsa_setup_ed25519(limb64_eddsa_context *ctx);

/* Says whether limb64_eddsa_gen_key draws a mask against power analysis, after its key.
 * limb64_eddsa_setup turns that off. The key is the same either way. */
LIMB64_API LIMB64_MUST_CHECK int limb64_eddsa_set_masking(limb64_eddsa_context *ctx, int enabled);

/* Generates a key pair, whose secret key is the first 32 bytes that it draws.
 * Errors: LIMB64_ERR_RANDOM_FAILED. */
LIMB64_API LIMB64_MUST_CHECK int limb64_eddsa_gen_key(limb64_eddsa_context *ctx,
                                                      limb64_f_rng_t *f_rng, void *p_rng);

/* Imports a secret key, and derives its public key. `f_rng` may be NULL. If given, it makes the
 * coordinates random, against power analysis. The result is the same. Of the 64 bytes that
 * libsodium or OpenSSH call a secret key, pass the first 32.
 * Errors: LIMB64_ERR_INVALID_LENGTH, LIMB64_ERR_RANDOM_FAILED. */
LIMB64_API LIMB64_MUST_CHECK int limb64_eddsa_read_secret_key(limb64_eddsa_context *ctx,
                                                              const unsigned char *buf, size_t len,
                                                              limb64_f_rng_t *f_rng, void *p_rng);

/* Validates and imports a public key, and wipes any secret key.
 * Errors: LIMB64_ERR_INVALID_LENGTH, LIMB64_ERR_INVALID_ENCODING (y is not below 2^255 - 19),
 * LIMB64_ERR_NOT_ON_CURVE, LIMB64_ERR_INVALID_KEY (its order divides 8, so anyone could sign). */
LIMB64_API LIMB64_MUST_CHECK int limb64_eddsa_read_public_key(limb64_eddsa_context *ctx,
                                                              const unsigned char *buf, size_t len);

/* Exports the secret key. Errors: LIMB64_ERR_NO_KEY, LIMB64_ERR_BUFFER_TOO_SMALL. */
LIMB64_API LIMB64_MUST_CHECK int limb64_eddsa_write_secret_key(const limb64_eddsa_context *ctx,
                                                               unsigned char *buf, size_t size,
                                                               size_t *olen);

/* Exports the public key. Errors: LIMB64_ERR_NO_KEY, LIMB64_ERR_BUFFER_TOO_SMALL. */
LIMB64_API LIMB64_MUST_CHECK int limb64_eddsa_write_public_key(const limb64_eddsa_context *ctx,
                                                               unsigned char *buf, size_t size,
                                                               size_t *olen);

/* Signs a message of any length. The signature is the RFC's, with or without `f_rng`, which may be
 * NULL and only masks the work against power analysis. The call hashes the message twice. It signs
 * only if both hashes saw the same bytes, since otherwise the signature could reveal the key.
 * Errors: LIMB64_ERR_NO_KEY, LIMB64_ERR_BUFFER_TOO_SMALL, LIMB64_ERR_RANDOM_FAILED,
 * LIMB64_ERR_MESSAGE_CHANGED. */
LIMB64_API LIMB64_MUST_CHECK int limb64_eddsa_sign(const limb64_eddsa_context *ctx,
                                                   const unsigned char *msg, size_t msg_len,
                                                   unsigned char *sig, size_t size, size_t *olen,
                                                   limb64_f_rng_t *f_rng, void *p_rng);

/* Returns 0 only for a valid signature. That is one whose R is exactly the encoding of [s]B - [h]A,
 * with no cofactor, where A is the key and h is the RFC's hash modulo the group's order. Its time
 * depends on its inputs, which are public.
 * Errors: LIMB64_ERR_NO_KEY, LIMB64_ERR_INVALID_LENGTH (of `sig`), LIMB64_ERR_INVALID_ENCODING (s
 * is not below the group's order, R's y is not below 2^255 - 19, or R's order divides 8),
 * LIMB64_ERR_VERIFY_FAILED, LIMB64_ERR_INVALID_KEY (`ctx` is damaged). */
LIMB64_API LIMB64_MUST_CHECK int limb64_eddsa_verify(const limb64_eddsa_context *ctx,
                                                     const unsigned char *msg, size_t msg_len,
                                                     const unsigned char *sig, size_t sig_len);

/* Checks a known answer. Returns 0 or LIMB64_ERR_SELF_TEST_FAILED. */
LIMB64_API LIMB64_MUST_CHECK int limb64_eddsa_self_test(void);

#ifdef __cplusplus
}
#endif

#endif
