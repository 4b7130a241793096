/* ML-DSA signatures (FIPS 204), which resist a quantum computer. This is the pure variant: it signs
 * the message itself, and not a digest.
 *
 * Keys and signatures are the standard's byte strings. A secret key has two forms: the seed from
 * which the pair is generated, which is the one to store, and the standard's expanded form. */
#ifndef LIMB64_MLDSA_H
#define LIMB64_MLDSA_H

#include <limb64/keys.h>

/* Names a parameter set: one of the LIMB64_MLDSA_* identifiers. */
typedef int limb64_mldsa_id;

/* Each set's identifier, and its sizes in bytes. */
#define LIMB64_MLDSA_44 0x801
#define LIMB64_MLDSA_44_PUBLIC_KEY_SIZE 1312
#define LIMB64_MLDSA_44_SECRET_KEY_SIZE 32
#define LIMB64_MLDSA_44_EXPANDED_KEY_SIZE 2560
#define LIMB64_MLDSA_44_SIGNATURE_SIZE 2420

#define LIMB64_MLDSA_65 0x802
#define LIMB64_MLDSA_65_PUBLIC_KEY_SIZE 1952
#define LIMB64_MLDSA_65_SECRET_KEY_SIZE 32
#define LIMB64_MLDSA_65_EXPANDED_KEY_SIZE 4032
#define LIMB64_MLDSA_65_SIGNATURE_SIZE 3309

#define LIMB64_MLDSA_87 0x803
#define LIMB64_MLDSA_87_PUBLIC_KEY_SIZE 2592
#define LIMB64_MLDSA_87_SECRET_KEY_SIZE 32
#define LIMB64_MLDSA_87_EXPANDED_KEY_SIZE 4896
#define LIMB64_MLDSA_87_SIGNATURE_SIZE 4627

/* The longest context string. */
#define LIMB64_MLDSA_MAX_CONTEXT_SIZE 255

/* The largest size among the sets that are built. These may grow in a release. */
#define LIMB64_MLDSA_MAX_SECRET_KEY_SIZE 32
#if LIMB64_WITH_MLDSA_87
#define LIMB64_MLDSA_MAX_PUBLIC_KEY_SIZE 2592
#define LIMB64_MLDSA_MAX_EXPANDED_KEY_SIZE 4896
#define LIMB64_MLDSA_MAX_SIGNATURE_SIZE 4627
#elif LIMB64_WITH_MLDSA_65
#define LIMB64_MLDSA_MAX_PUBLIC_KEY_SIZE 1952
#define LIMB64_MLDSA_MAX_EXPANDED_KEY_SIZE 4032
#define LIMB64_MLDSA_MAX_SIGNATURE_SIZE 3309
#else
#define LIMB64_MLDSA_MAX_PUBLIC_KEY_SIZE 1312
#define LIMB64_MLDSA_MAX_EXPANDED_KEY_SIZE 2560
#define LIMB64_MLDSA_MAX_SIGNATURE_SIZE 2420
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* A parameter set, and at most one public key or key pair. A build that only verifies has no room
 * for a secret key, which takes 1 KB for each 320 bytes of the public key. */
typedef struct limb64_mldsa_context {
    struct limb64_key_state LIMB64_PRIVATE(state);
    int16_t LIMB64_PRIVATE(
        key)[(LIMB64_MLDSA_MAX_PUBLIC_KEY_SIZE +
              LIMB64_WITH_MLDSA_SIGN * (128 + LIMB64_MLDSA_MAX_PUBLIC_KEY_SIZE / 320 * 1024)) /
             2];
} limb64_mldsa_context;

/* Besides the errors that it lists, each call below that takes a context and returns int gives
 * - LIMB64_ERR_BAD_INPUT_DATA for a NULL pointer (p_rng may always be NULL), and
 * - LIMB64_ERR_NOT_SET_UP if limb64_mldsa_setup has not succeeded on the context.
 * A failed call leaves `ctx` as it was and writes to no buffer. An output may overlap an input, but
 * not `ctx`. A message or a context string of length 0 may be NULL.
 *
 * In a build without LIMB64_WITH_MLDSA_SIGN, the calls that generate or read a secret key, or sign,
 * give LIMB64_ERR_FEATURE_UNAVAILABLE. */

/* Makes `ctx` empty, and safe to set up or free. Ignores NULL. */
LIMB64_API void limb64_mldsa_init(limb64_mldsa_context *ctx);

/* Wipes `ctx` and leaves it as limb64_mldsa_init does. Ignores NULL. */
LIMB64_API void limb64_mldsa_free(limb64_mldsa_context *ctx);

/* Selects a parameter set, and wipes any key that `ctx` held.
 * Errors: LIMB64_ERR_BAD_INPUT_DATA (unknown `id`), LIMB64_ERR_FEATURE_UNAVAILABLE. */
LIMB64_API LIMB64_MUST_CHECK int limb64_mldsa_setup(limb64_mldsa_context *ctx, limb64_mldsa_id id);

/* The same for one set. With these, --gc-sections drops the sets that a program does not name.
 * Under GCC and Clang, limb64_mldsa_setup calls them if `id` is a constant. */
LIMB64_API LIMB64_MUST_CHECK int limb64_mldsa_setup_44(limb64_mldsa_context *ctx);
LIMB64_API LIMB64_MUST_CHECK int limb64_mldsa_setup_65(limb64_mldsa_context *ctx);
LIMB64_API LIMB64_MUST_CHECK int limb64_mldsa_setup_87(limb64_mldsa_context *ctx);

#if defined(__GNUC__)
/* clang-format off */
#define limb64_mldsa_setup(ctx, id) \
    limb64_must_check( \
        LIMB64_IS_CONSTANT(id, LIMB64_MLDSA_44) ? limb64_mldsa_setup_44(ctx) : \
        LIMB64_IS_CONSTANT(id, LIMB64_MLDSA_65) ? limb64_mldsa_setup_65(ctx) : \
        LIMB64_IS_CONSTANT(id, LIMB64_MLDSA_87) ? limb64_mldsa_setup_87(ctx) : \
        limb64_mldsa_setup(ctx, id))
/* clang-format on */
#endif

/* Generates a key pair from one draw of 32 bytes. Errors: LIMB64_ERR_RANDOM_FAILED. */
LIMB64_API LIMB64_MUST_CHECK int limb64_mldsa_gen_key(limb64_mldsa_context *ctx,
                                                      limb64_f_rng_t *f_rng, void *p_rng);

/* Imports a secret key in either form, which sets the public key too. The length tells the form.
 * Any seed is valid. An expanded key is valid if s1 and s2 are in range, and t0 and tr are what
 * follows from them. `f_rng` may be NULL, and is not called.
 * Errors: LIMB64_ERR_INVALID_LENGTH, LIMB64_ERR_INVALID_KEY. */
LIMB64_API LIMB64_MUST_CHECK int limb64_mldsa_read_secret_key(limb64_mldsa_context *ctx,
                                                              const unsigned char *buf, size_t len,
                                                              limb64_f_rng_t *f_rng, void *p_rng);

/* Imports a public key, and wipes any secret key. Any bytes of the right length are a public key.
 * Errors: LIMB64_ERR_INVALID_LENGTH. */
LIMB64_API LIMB64_MUST_CHECK int limb64_mldsa_read_public_key(limb64_mldsa_context *ctx,
                                                              const unsigned char *buf, size_t len);

/* Exports the seed. A key that was read in the expanded form has none, and is written expanded.
 * Errors: LIMB64_ERR_NO_KEY, LIMB64_ERR_BUFFER_TOO_SMALL. */
LIMB64_API LIMB64_MUST_CHECK int limb64_mldsa_write_secret_key(const limb64_mldsa_context *ctx,
                                                               unsigned char *buf, size_t size,
                                                               size_t *olen);

/* Exports the secret key in the expanded form.
 * Errors: LIMB64_ERR_NO_KEY, LIMB64_ERR_BUFFER_TOO_SMALL. */
LIMB64_API LIMB64_MUST_CHECK int limb64_mldsa_write_expanded_key(const limb64_mldsa_context *ctx,
                                                                 unsigned char *buf, size_t size,
                                                                 size_t *olen);

/* Exports the public key. Errors: LIMB64_ERR_NO_KEY, LIMB64_ERR_BUFFER_TOO_SMALL. */
LIMB64_API LIMB64_MUST_CHECK int limb64_mldsa_write_public_key(const limb64_mldsa_context *ctx,
                                                               unsigned char *buf, size_t size,
                                                               size_t *olen);

/* Signs a message. The `context` string names the purpose, and the verifier must give the same one.
 * Most protocols leave it empty. Both are read once, so a change meanwhile cannot reveal the key.
 *
 * With `f_rng` the signature is hedged by one draw of 32 bytes, as the standard advises. With NULL
 * it is deterministic. The call tries candidates until one passes, so its time varies, but tells
 * nothing of the key. It takes 35, 56 or 90 KB of stack, by the set.
 * Errors: LIMB64_ERR_NO_KEY, LIMB64_ERR_INVALID_LENGTH (of `context`), LIMB64_ERR_BUFFER_TOO_SMALL,
 * LIMB64_ERR_RANDOM_FAILED, LIMB64_ERR_INVALID_KEY (`ctx` is damaged, so that no candidate passes).
 */
LIMB64_API LIMB64_MUST_CHECK int limb64_mldsa_sign(const limb64_mldsa_context *ctx,
                                                   const unsigned char *context, size_t context_len,
                                                   const unsigned char *msg, size_t msg_len,
                                                   unsigned char *sig, size_t size, size_t *olen,
                                                   limb64_f_rng_t *f_rng, void *p_rng);

/* Returns 0 only for a valid signature. Its time depends on its inputs, which are public.
 * Errors: LIMB64_ERR_NO_KEY, LIMB64_ERR_INVALID_LENGTH (of `context` or `sig`),
 * LIMB64_ERR_INVALID_ENCODING (of the hints), LIMB64_ERR_VERIFY_FAILED. */
LIMB64_API LIMB64_MUST_CHECK int limb64_mldsa_verify(const limb64_mldsa_context *ctx,
                                                     const unsigned char *context,
                                                     size_t context_len, const unsigned char *msg,
                                                     size_t msg_len, const unsigned char *sig,
                                                     size_t sig_len);

/* Checks a known answer for every set that is built. Returns 0 or LIMB64_ERR_SELF_TEST_FAILED. */
LIMB64_API LIMB64_MUST_CHECK int limb64_mldsa_self_test(void);

#ifdef __cplusplus
}
#endif

#endif
