/* Signed firmware images: a header, then the payload. The header's signatures cover the payload's
 * digest, so nothing need be copied before its length and address are known to be authentic.
 * `limb64 sign --image` makes them, and docs/boot.md gives the formats and a boot stage.
 *
 *     limb64_image_header_size(flash, LIMB64_IMAGE_HEADER_SIZE, &size);
 *     limb64_image_header_read(&header, flash, size);
 *     limb64_image_verify_starts(&ctx, &header, &policy);
 *     limb64_image_verify_update(&ctx, chunk, len);      for each chunk, once it is in RAM
 *     limb64_image_verify_finish(&ctx);                  0: the payload may run
 *
 * All inputs are public. Each call that returns int gives LIMB64_ERR_BAD_INPUT_DATA for a NULL
 * pointer, though a chunk may be NULL if its length is 0. */
#ifndef LIMB64_IMAGE_H
#define LIMB64_IMAGE_H

#include <limb64/bls.h>
#include <limb64/ecdsa.h>
#include <limb64/eddsa.h>
#include <limb64/mldsa.h>
#include <limb64/qdsa.h>
#include <limb64/sha256.h>
#include <limb64/sha512.h>

#if LIMB64_WITH_IMAGE

/* The bytes that every header has. They are all of one in format 1, and in format 2 they are the
 * part that is signed. */
#define LIMB64_IMAGE_HEADER_SIZE 192

/* The longest signature other than ML-DSA's, and the longest name of a product. */
#define LIMB64_IMAGE_MAX_SIGNATURE_SIZE 96
#define LIMB64_IMAGE_MAX_PRODUCT_LENGTH 63

/* Room for any header that this build can verify. */
#if LIMB64_WITH_MLDSA
#define LIMB64_IMAGE_MAX_HEADER_SIZE (352 + LIMB64_MLDSA_MAX_SIGNATURE_SIZE)
#else
#define LIMB64_IMAGE_MAX_HEADER_SIZE 320
#endif

/* The qDSA context string and the BLS domain tag of formats 1 and 2, and the length of either. */
#define LIMB64_IMAGE_TAG "LIMB64-SIGNED-IMAGE-V1"
#define LIMB64_IMAGE_TAG_V2 "LIMB64-SIGNED-IMAGE-V2"
#define LIMB64_IMAGE_TAG_SIZE 22

#ifdef __cplusplus
extern "C" {
#endif

/* What a header says. Trust none of it until limb64_image_verify_starts has returned 0. */
typedef struct limb64_image_header {
    uint64_t version;      /* of the firmware: a later one is larger. The 1 of 1.2.3 */
    uint64_t length;       /* of the payload, at least 1 */
    uint64_t load_address; /* load_address + length is below 2^64; 0 for an update */
    unsigned char payload_digest[LIMB64_SHA256_SIZE];         /* unless uses_sha512 */
    unsigned char signature[LIMB64_IMAGE_MAX_SIGNATURE_SIZE]; /* by a scheme other than ML-DSA */
    size_t signature_len;
    int scheme; /* of qDSA, BLS with POP, or in format 2 of ECDSA, Ed25519 or ML-DSA */

    int format;            /* 1 or 2; 0 is taken for 1 */
    size_t payload_offset; /* the size of the encoded header; only reported */

    /* The rest are 0 in format 1. */
    int second_scheme; /* of ML-DSA, if that signs beside another scheme; or 0 */
    int is_update;     /* the payload is to be installed, and has no load address */
    int is_dotted;     /* the version has three parts; otherwise the next two are 0 */
    uint32_t minor, patch;
    char product[LIMB64_IMAGE_MAX_PRODUCT_LENGTH + 1]; /* printable ASCII, or "" for none */
    int uses_sha512;                                   /* follows from the schemes; only reported */
    unsigned char payload_sha512[LIMB64_SHA512_SIZE];
    const unsigned char *mldsa_signature; /* within the encoded header, as it is too long to copy */
    size_t mldsa_signature_len;
} limb64_image_header;

/* What a device accepts. Give it an initialiser, so that the members that you leave out are 0. */
typedef struct limb64_image_policy {
    int scheme;
    const unsigned char *key; /* for several BLS signers, the sum of keys with checked proofs */
    size_t key_len;
    uint64_t min_version;
    uint64_t region_start, region_size; /* the memory in which all of the payload must lie */

    uint32_t min_minor, min_patch; /* the minimum is min_version.min_minor.min_patch; 7 is 7.0.0 */

    /* The image must name this product. With NULL or "" it must name none, as in format 1. */
    const char *product;

    /* With 0 the image must have a load address. Otherwise it must be an update, of at most
     * region_size bytes. */
    int is_update;

    /* A key of ML-DSA that must have signed too, beside one of another scheme; or 0. */
    int second_scheme;
    const unsigned char *second_key;
    size_t second_key_len;
} limb64_image_policy;

/* The code that checks one scheme's signatures. */
typedef struct limb64_image_verifier limb64_image_verifier;

/* A payload that is being verified. */
typedef struct limb64_image_verify_context {
    union limb64_image_hash_state {
        limb64_sha256_context LIMB64_PRIVATE(sha256);
        limb64_sha512_context LIMB64_PRIVATE(sha512);
    } LIMB64_PRIVATE(state);
    const struct limb64_image_hash *LIMB64_PRIVATE(hash);
    unsigned char LIMB64_PRIVATE(expected)[LIMB64_SHA512_SIZE];
    uint64_t LIMB64_PRIVATE(remaining);
    int LIMB64_PRIVATE(started);
    int LIMB64_PRIVATE(error);
} limb64_image_verify_context;

/* Gives the size of the whole header, from its first LIMB64_IMAGE_HEADER_SIZE bytes. A size above
 * LIMB64_IMAGE_MAX_HEADER_SIZE belongs to a scheme that is left out of this build.
 * Errors: LIMB64_ERR_INVALID_LENGTH, LIMB64_ERR_IMAGE_INVALID, LIMB64_ERR_IMAGE_FORMAT. */
LIMB64_API LIMB64_MUST_CHECK int limb64_image_header_size(const unsigned char *buf, size_t len,
                                                          size_t *size);

/* Decodes a whole header, and checks only its form. It reads each byte once, so they may be in
 * storage that others can change. If it fails, `header` is as it was. A signature by ML-DSA stays
 * in `buf`, which must then last until limb64_image_verify_starts has returned.
 * Errors: LIMB64_ERR_INVALID_LENGTH, LIMB64_ERR_IMAGE_INVALID, LIMB64_ERR_IMAGE_FORMAT. */
LIMB64_API LIMB64_MUST_CHECK int limb64_image_header_read(limb64_image_header *header,
                                                          const unsigned char *buf, size_t len);

/* The next four calls are for a signer of your own. The first makes an empty header of format 2,
 * and sets the members that follow from its schemes: the lengths of the signatures, payload_offset
 * and uses_sha512. Errors: LIMB64_ERR_IMAGE_FORMAT. */
LIMB64_API LIMB64_MUST_CHECK int limb64_image_header_setup(limb64_image_header *header, int scheme,
                                                           int second_scheme);

/* Gives the part of the header that is signed, in at most LIMB64_IMAGE_HEADER_SIZE bytes. Ed25519
 * signs it as its message, ML-DSA likewise with an empty context string, and ECDSA signs its
 * SHA-256 on P-256 and its SHA-384 on P-384.
 * Errors: LIMB64_ERR_IMAGE_INVALID, LIMB64_ERR_BUFFER_TOO_SMALL. */
LIMB64_API LIMB64_MUST_CHECK int limb64_image_header_signed_part(const limb64_image_header *header,
                                                                 unsigned char *buf, size_t size,
                                                                 size_t *olen);

/* Gives SHA-256 of that part. Sign it by limb64_qdsa_sign_digest or limb64_bls_sign, under the
 * format's tag. Errors: LIMB64_ERR_IMAGE_INVALID. */
LIMB64_API LIMB64_MUST_CHECK int limb64_image_header_digest(const limb64_image_header *header,
                                                            unsigned char out[LIMB64_SHA256_SIZE]);

/* Encodes a header with its signatures.
 * Errors: LIMB64_ERR_IMAGE_INVALID, LIMB64_ERR_BUFFER_TOO_SMALL. */
LIMB64_API LIMB64_MUST_CHECK int limb64_image_header_write(const limb64_image_header *header,
                                                           unsigned char *buf, size_t size,
                                                           size_t *olen);

/* Both wipe `ctx` and leave it not started. They ignore NULL. */
LIMB64_API void limb64_image_verify_init(limb64_image_verify_context *ctx);
LIMB64_API void limb64_image_verify_free(limb64_image_verify_context *ctx);

/* Checks the header's signatures, and then its product, kind, version and place. Its schemes must
 * be exactly the policy's. It forgets earlier work even if it fails, and until it succeeds _update
 * and _finish give LIMB64_ERR_NOT_SET_UP. Errors of the image: LIMB64_ERR_IMAGE_INVALID,
 * LIMB64_ERR_WRONG_SCHEME, LIMB64_ERR_VERIFY_FAILED, LIMB64_ERR_IMAGE_WRONG_PRODUCT,
 * LIMB64_ERR_IMAGE_WRONG_KIND, LIMB64_ERR_IMAGE_TOO_OLD, LIMB64_ERR_IMAGE_OUTSIDE_REGION. Errors of
 * the policy: LIMB64_ERR_FEATURE_UNAVAILABLE, LIMB64_ERR_INVALID_KEY. */
LIMB64_API LIMB64_MUST_CHECK int limb64_image_verify_starts(limb64_image_verify_context *ctx,
                                                            const limb64_image_header *header,
                                                            const limb64_image_policy *policy);

/* The same with the verifiers of the policy's schemes, so that --gc-sections drops all others.
 * `second` is ignored unless the policy has a second scheme. A verifier that is NULL, or of another
 * scheme, gives LIMB64_ERR_FEATURE_UNAVAILABLE. Under GCC and Clang, limb64_image_verify_starts
 * calls this if the optimiser knows the schemes, as it does for a `static const` policy in the same
 * file. */
LIMB64_API LIMB64_MUST_CHECK int
limb64_image_verify_starts_with(limb64_image_verify_context *ctx, const limb64_image_header *header,
                                const limb64_image_policy *policy,
                                const limb64_image_verifier *first,
                                const limb64_image_verifier *second);

/* Each gives NULL if its scheme is left out of this build. */
LIMB64_API const limb64_image_verifier *limb64_image_verifier_kl2519(void);
LIMB64_API const limb64_image_verifier *limb64_image_verifier_kl25519(void);
LIMB64_API const limb64_image_verifier *limb64_image_verifier_kl2663(void);
LIMB64_API const limb64_image_verifier *limb64_image_verifier_bls(void);
LIMB64_API const limb64_image_verifier *limb64_image_verifier_p256(void);
LIMB64_API const limb64_image_verifier *limb64_image_verifier_p384(void);
LIMB64_API const limb64_image_verifier *limb64_image_verifier_ed25519(void);
LIMB64_API const limb64_image_verifier *limb64_image_verifier_mldsa44(void);
LIMB64_API const limb64_image_verifier *limb64_image_verifier_mldsa65(void);
LIMB64_API const limb64_image_verifier *limb64_image_verifier_mldsa87(void);

/* These are short for limb64_image_verify_starts_with and one of the first four verifiers. */
LIMB64_API LIMB64_MUST_CHECK int
limb64_image_verify_starts_kl2519(limb64_image_verify_context *ctx,
                                  const limb64_image_header *header,
                                  const limb64_image_policy *policy);
LIMB64_API LIMB64_MUST_CHECK int
limb64_image_verify_starts_kl25519(limb64_image_verify_context *ctx,
                                   const limb64_image_header *header,
                                   const limb64_image_policy *policy);
LIMB64_API LIMB64_MUST_CHECK int
limb64_image_verify_starts_kl2663(limb64_image_verify_context *ctx,
                                  const limb64_image_header *header,
                                  const limb64_image_policy *policy);
LIMB64_API LIMB64_MUST_CHECK int limb64_image_verify_starts_bls(limb64_image_verify_context *ctx,
                                                                const limb64_image_header *header,
                                                                const limb64_image_policy *policy);

#if defined(__GNUC__)
static inline __attribute__((always_inline)) const limb64_image_verifier *
limb64_image_verifier_inline(int scheme)
{
    switch (scheme) {
    case LIMB64_QDSA_KL2519:
        return limb64_image_verifier_kl2519();
    case LIMB64_QDSA_KL25519:
        return limb64_image_verifier_kl25519();
    case LIMB64_QDSA_KL2663:
        return limb64_image_verifier_kl2663();
    case LIMB64_ECDSA_P256:
        return limb64_image_verifier_p256();
    case LIMB64_ECDSA_P384:
        return limb64_image_verifier_p384();
    case LIMB64_EDDSA_ED25519:
        return limb64_image_verifier_ed25519();
    case LIMB64_MLDSA_44:
        return limb64_image_verifier_mldsa44();
    case LIMB64_MLDSA_65:
        return limb64_image_verifier_mldsa65();
    case LIMB64_MLDSA_87:
        return limb64_image_verifier_mldsa87();
#if LIMB64_WITH_BLS
    case LIMB64_BLS_MIN_PK_POP:
    case LIMB64_BLS_MIN_SIG_POP:
        return limb64_image_verifier_bls();
#endif
    default:
        return NULL;
    }
}

static inline __attribute__((always_inline)) LIMB64_MUST_CHECK int
limb64_image_verify_starts_inline(limb64_image_verify_context *ctx,
                                  const limb64_image_header *header,
                                  const limb64_image_policy *policy)
{
    if (policy && __builtin_constant_p(policy->scheme) &&
        __builtin_constant_p(policy->second_scheme))
        return limb64_image_verify_starts_with(ctx, header, policy,
                                               limb64_image_verifier_inline(policy->scheme),
                                               limb64_image_verifier_inline(policy->second_scheme));
    return limb64_image_verify_starts(ctx, header, policy);
}
#define limb64_image_verify_starts(...) limb64_image_verify_starts_inline(__VA_ARGS__)
#endif

/* Takes the next bytes of the payload. Give it the copy that will run, not the one in storage. The
 * first error stays: every later call returns it. Errors: LIMB64_ERR_IMAGE_LENGTH. */
LIMB64_API LIMB64_MUST_CHECK int limb64_image_verify_update(limb64_image_verify_context *ctx,
                                                            const unsigned char *chunk, size_t len);

/* Returns 0 only if the payload is whole and is the one that was signed. It ends the work, whatever
 * it returns. Errors: LIMB64_ERR_IMAGE_LENGTH, LIMB64_ERR_IMAGE_ALTERED. */
LIMB64_API LIMB64_MUST_CHECK int limb64_image_verify_finish(limb64_image_verify_context *ctx);

/* Checks known answers for the headers and the payload; the signature schemes have self-tests of
 * their own. Returns 0 or LIMB64_ERR_SELF_TEST_FAILED. */
LIMB64_API LIMB64_MUST_CHECK int limb64_image_self_test(void);

#ifdef __cplusplus
}
#endif

#endif
#endif
