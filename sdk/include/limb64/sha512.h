/* SHA-512 and SHA-384 (FIPS 180-4). They use the SHA-512 instructions of AArch64 if
 * LIMB64_CPU_SHA512 is set. Time and addresses depend on the lengths alone. */
#ifndef LIMB64_SHA512_H
#define LIMB64_SHA512_H

#include <limb64/common.h>

/* The bytes of a digest. */
#define LIMB64_SHA384_SIZE 48
#define LIMB64_SHA512_SIZE 64

#ifdef __cplusplus
extern "C" {
#endif

/* A hash in progress. It may be copied by assignment, to hash two messages with a common start. */
typedef struct limb64_sha512_context {
    uint64_t LIMB64_PRIVATE(length);
    uint64_t LIMB64_PRIVATE(state)[8];
    unsigned char LIMB64_PRIVATE(block)[128];
    uint32_t LIMB64_PRIVATE(digest_size);
    int LIMB64_PRIVATE(error);
} limb64_sha512_context;

/* The same for SHA-384. */
typedef struct limb64_sha384_context {
    limb64_sha512_context LIMB64_PRIVATE(hash);
} limb64_sha384_context;

/* Each call that returns int gives LIMB64_ERR_BAD_INPUT_DATA for a NULL pointer, though `in` may be
 * NULL if `len` is 0. A failed call writes no digest. */

/* Both wipe `ctx` and leave it not started. They ignore NULL. */
LIMB64_API void limb64_sha512_init(limb64_sha512_context *ctx);
LIMB64_API void limb64_sha512_free(limb64_sha512_context *ctx);

/* Begins the empty message, and forgets any earlier one. */
LIMB64_API LIMB64_MUST_CHECK int limb64_sha512_starts(limb64_sha512_context *ctx);

/* Appends to the message. The first error stays: every later call returns it, and so does _finish.
 * Errors: LIMB64_ERR_NOT_SET_UP if it is not started. */
LIMB64_API LIMB64_MUST_CHECK int limb64_sha512_update(limb64_sha512_context *ctx,
                                                      const unsigned char *in, size_t len);

/* Writes the digest or returns the error of _update, and then does as limb64_sha512_free.
 * Errors: LIMB64_ERR_NOT_SET_UP. */
LIMB64_API LIMB64_MUST_CHECK int limb64_sha512_finish(limb64_sha512_context *ctx,
                                                      unsigned char out[LIMB64_SHA512_SIZE]);

/* Hashes a whole message. `out` may overlap `in`. */
LIMB64_API LIMB64_MUST_CHECK int limb64_sha512(const unsigned char *in, size_t len,
                                               unsigned char out[LIMB64_SHA512_SIZE]);

/* Checks a known answer. Returns 0 or LIMB64_ERR_SELF_TEST_FAILED. */
LIMB64_API LIMB64_MUST_CHECK int limb64_sha512_self_test(void);

/* The same calls for SHA-384. */
LIMB64_API void limb64_sha384_init(limb64_sha384_context *ctx);
LIMB64_API void limb64_sha384_free(limb64_sha384_context *ctx);
LIMB64_API LIMB64_MUST_CHECK int limb64_sha384_starts(limb64_sha384_context *ctx);
LIMB64_API LIMB64_MUST_CHECK int limb64_sha384_update(limb64_sha384_context *ctx,
                                                      const unsigned char *in, size_t len);
LIMB64_API LIMB64_MUST_CHECK int limb64_sha384_finish(limb64_sha384_context *ctx,
                                                      unsigned char out[LIMB64_SHA384_SIZE]);
LIMB64_API LIMB64_MUST_CHECK int limb64_sha384(const unsigned char *in, size_t len,
                                               unsigned char out[LIMB64_SHA384_SIZE]);
LIMB64_API LIMB64_MUST_CHECK int limb64_sha384_self_test(void);

#ifdef __cplusplus
}
#endif

#endif
