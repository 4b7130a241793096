/* PSA's random generator as an f_rng. It needs the headers of Mbed TLS or of another PSA Crypto
 * library, so <limb64/limb64.h> does not include it. */
#ifndef LIMB64_PSA_RANDOM_H
#define LIMB64_PSA_RANDOM_H

#include <limb64/common.h>

#include <psa/crypto.h>

/* A limb64_f_rng_t that ignores `p_rng`. Returns the status of psa_generate_random, which fails
 * until psa_crypto_init has succeeded. */
static inline int limb64_psa_random(void *p_rng, unsigned char *out, size_t len)
{
    (void)p_rng;
    return psa_generate_random(out, len);
}

#endif
