/* Mbed TLS's SHA-256 in place of limb64's, so that an image holds only one. Link this as an object
 * beside the static limb64, whose own limb64_sha256_blocks is weak; --gc-sections then drops that.
 */
#include <stddef.h>
#include <stdint.h>

#include <mbedtls/sha256.h>
#include <mbedtls/version.h>

#if MBEDTLS_VERSION_NUMBER < 0x021C0000 || MBEDTLS_VERSION_MAJOR > 3 || !defined(MBEDTLS_SHA256_C)
#error "This needs Mbed TLS 2.28 or 3.x with MBEDTLS_SHA256_C."
#endif
#if defined(MBEDTLS_SHA256_ALT)
#error                                                                                             \
    "MBEDTLS_SHA256_ALT hides the hash's state. Define limb64_sha256_blocks on your engine instead."
#endif

#if MBEDTLS_VERSION_MAJOR == 2
#define STATE state
#define STARTS mbedtls_sha256_starts_ret
#define UPDATE mbedtls_sha256_update_ret
#else
#define STATE MBEDTLS_PRIVATE(state)
#define STARTS mbedtls_sha256_starts
#define UPDATE mbedtls_sha256_update
#endif

void limb64_sha256_blocks(uint32_t *state, const unsigned char *in, size_t count);

/* limb64 keeps the buffering and the padding, so its contexts are the same in every firmware. */
void limb64_sha256_blocks(uint32_t *state, const unsigned char *in, size_t count)
{
    mbedtls_sha256_context hash;

    mbedtls_sha256_init(&hash);
    int error = STARTS(&hash, 0);
    for (size_t i = 0; i < 8; i++)
        hash.STATE[i] = state[i];
    if (!error)
        error = UPDATE(&hash, in, 64 * count);
    for (size_t i = 0; i < 8; i++)
        state[i] = hash.STATE[i];
    mbedtls_sha256_free(&hash);

    /* Only an engine behind MBEDTLS_SHA256_PROCESS_ALT can fail. There is no way to report it from
     * here, and a block that was skipped would let a signature verify for another message. */
    if (error)
        __builtin_trap();
}
