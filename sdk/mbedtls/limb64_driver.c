/* The route `driver`: X25519 as a PSA transparent driver. Apply mbedtls-3.6.patch, and compile this
 * and Mbed TLS with LIMB64_PSA_DRIVER_ENABLED and with this folder on the include path. Mbed TLS
 * still generates and imports the keys. */
#include "limb64_driver.h"

#include <stdbool.h>

#include <limb64/psa_random.h>
#include <mbedtls/platform_util.h>

#include "limb64_x25519.h"

#if !defined(LIMB64_PSA_DRIVER_ENABLED)
#error "Define LIMB64_PSA_DRIVER_ENABLED for Mbed TLS and this file."
#endif
#if !defined(MBEDTLS_PSA_CRYPTO_C) || !defined(PSA_WANT_ECC_MONTGOMERY_255)
#error "There is nothing to hook: Mbed TLS needs MBEDTLS_PSA_CRYPTO_C and Curve25519."
#endif

static bool is_x25519_key_pair(const psa_key_attributes_t *attributes, size_t key_size)
{
    return psa_get_key_type(attributes) == PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_MONTGOMERY) &&
           psa_get_key_bits(attributes) == 255 && key_size == X25519_BYTES;
}

/* As Mbed TLS's own code does on each failure: the same status, and zeros in the output. */
static psa_status_t refuse(psa_status_t status, uint8_t *out, size_t size)
{
    mbedtls_platform_zeroize(out, size);
    return status;
}

static psa_status_t multiply(const uint8_t *key, const uint8_t *peer, uint8_t *out, size_t size,
                             size_t *olen)
{
    random_source source = {limb64_psa_random, NULL, 0};
    if (size < X25519_BYTES)
        return refuse(PSA_ERROR_BUFFER_TOO_SMALL, out, size);
    switch (x25519(out, key, peer, &source)) {
    case 0:
        *olen = X25519_BYTES;
        return PSA_SUCCESS;
    case LIMB64_ERR_RANDOM_FAILED:
        return refuse(PSA_ERROR_INSUFFICIENT_ENTROPY, out, size);
    default:
        return refuse(PSA_ERROR_INVALID_ARGUMENT, out, size);
    }
}

psa_status_t limb64_transparent_export_public_key(const psa_key_attributes_t *attributes,
                                                  const uint8_t *key, size_t key_size, uint8_t *out,
                                                  size_t size, size_t *olen)
{
    if (!is_x25519_key_pair(attributes, key_size))
        return PSA_ERROR_NOT_SUPPORTED;
    return multiply(key, NULL, out, size, olen);
}

psa_status_t limb64_transparent_key_agreement(const psa_key_attributes_t *attributes,
                                              const uint8_t *key, size_t key_size,
                                              psa_algorithm_t alg, const uint8_t *peer,
                                              size_t peer_len, uint8_t *out, size_t size,
                                              size_t *olen)
{
    if (alg != PSA_ALG_ECDH || !is_x25519_key_pair(attributes, key_size))
        return PSA_ERROR_NOT_SUPPORTED;
    if (!peer || peer_len != X25519_BYTES)
        return refuse(PSA_ERROR_INVALID_ARGUMENT, out, size);
    return multiply(key, peer, out, size, olen);
}
