/* What the public calls of EdDSA need from Ed25519. Arguments are already checked. */
#ifndef LIMB64_KUMMER_ED25519_ED25519_H
#define LIMB64_KUMMER_ED25519_ED25519_H

#include <limb64/eddsa.h>

#include "core/secret/keys.h"
#include "kummer/field/kernels.h"

typedef struct {
    limb64_key_type key;

    /* Runs under the guard, and `f_rng` may be NULL. It returns 0, or an error having written
     * nothing. The signature may overlap the message. */
    int (*sign)(unsigned char *signature, const limb64_eddsa_keys *keys, const unsigned char *msg,
                size_t len, limb64_f_rng_t *f_rng, void *p_rng);
    int (*verify)(const unsigned char *signature, const limb64_eddsa_keys *keys,
                  const unsigned char *msg, size_t len);
} limb64_eddsa_scheme;

extern const limb64_eddsa_scheme limb64_ed25519_eddsa;

/* By strategy; NULL for one that is not built. */
extern const limb64_ed25519_kernels *const limb64_ed25519_kernels_of[LIMB64_STRATEGY_END];

#endif
