/* The stored key of a line or of X25519: a limb64_kummer_keys, whose secret key is a seed. */
#ifndef LIMB64_KUMMER_LINES_KEYS_H
#define LIMB64_KUMMER_LINES_KEYS_H

#include <limb64/kummer_keys.h>

#include "core/libc.h"
#include "core/secret/keys.h"
#include "core/secret/masks.h"
#include "kummer/field/kernels.h"

#define SEED LIMB64_PRIVATE(seed)
#define SCALAR LIMB64_PRIVATE(scalar)
#define NONCE_KEY LIMB64_PRIVATE(nonce_key)
#define PUBLIC_KEY LIMB64_PRIVATE(public_key)

/* The stack of a multiplication by a secret, with the hashes and masks around it. With the fewer
 * registers of x86-64, GCC gives the portable kernels larger frames at -O3. */
enum { KUMMER_STACK = LIMB64_KUMMER_KERNEL_STACK + (LIMB64_TARGET_AARCH64 ? 1024 : 3072) };

/* The sizes in a limb64_key_type. */
#define KUMMER_KEY_SIZES(point_bytes)                                                              \
    .secret_key_size = sizeof((limb64_kummer_keys *)0)->SEED, .public_key_size = (point_bytes),    \
    .secret_part_size = offsetof(limb64_kummer_keys, PUBLIC_KEY),                                  \
    .public_key_at = offsetof(limb64_kummer_keys, PUBLIC_KEY)

/* Fills in a key from its seed. `mask` is NULL, or MASK_BYTES random bytes. */
typedef void kummer_expander(limb64_kummer_keys *keys, const unsigned char *mask);

static inline int adopt_seed(limb64_kummer_keys *keys, const unsigned char *seed,
                             kummer_expander *expand, limb64_f_rng_t *f_rng, void *p_rng)
{
    unsigned char mask[MASK_BYTES];

    if (f_rng && limb64_masks_draw(mask, sizeof mask, f_rng, p_rng) != 0)
        return LIMB64_ERR_RANDOM_FAILED;
    limb64_memcpy(keys->SEED, seed, sizeof keys->SEED);
    expand(keys, f_rng ? mask : NULL);
    return 0;
}

#endif
