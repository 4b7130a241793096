/* X25519 on byte strings, which is what every route comes down to. It is in a header so that each
 * route is one file to compile. */
#ifndef LIMB64_MBEDTLS_X25519_H
#define LIMB64_MBEDTLS_X25519_H

#include <limb64/dh.h>
#include <limb64/error.h>

#if !LIMB64_WITH_X25519 || !LIMB64_WITH_DH
#error "The Mbed TLS hooks need a limb64 that is built with LIMB64_WITH_X25519 and LIMB64_WITH_DH."
#endif

enum { X25519_BYTES = 32 };

/* Writes what `secret` shares with `peer`, or its public key if `peer` is NULL. `f_rng` randomises
 * the coordinates. Errors, after which `out` is as it was: LIMB64_ERR_INVALID_KEY (`peer` has small
 * order), LIMB64_ERR_RANDOM_FAILED. */
static inline int x25519(unsigned char *out, const unsigned char *secret, const unsigned char *peer,
                         limb64_f_rng_t *f_rng, void *p_rng)
{
    limb64_dh_context dh;
    size_t len = 0;

    limb64_dh_init(&dh);
    int error = limb64_dh_setup(&dh, LIMB64_DH_X25519);
    if (!error)
        error = limb64_dh_read_secret_key(&dh, secret, X25519_BYTES, f_rng, p_rng);
    if (!error && peer)
        error =
            limb64_dh_calc_secret(&dh, peer, X25519_BYTES, out, X25519_BYTES, &len, f_rng, p_rng);
    else if (!error)
        error = limb64_dh_write_public_key(&dh, out, X25519_BYTES, &len);
    limb64_dh_free(&dh);
    return error;
}

#endif
