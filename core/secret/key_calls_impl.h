/* The public calls on keys that every module has, on core/secret/keys.h. Define MODULE(name) as
 * limb64_dh_##name or the like, then include this once. The context's members are `state` and
 * `key`. A module that has no masks defines MODULE_WITHOUT_MASKS too. */
#include "core/secret/keys.h"

#define STATE(ctx) ((limb64_key_state *)(ctx))

_Static_assert(offsetof(MODULE(context), LIMB64_PRIVATE(state)) == 0 &&
                   offsetof(MODULE(context), LIMB64_PRIVATE(key)) == sizeof(limb64_key_state),
               "a context is its state, and then its key");

/* Defines the _setup_<name> of one set, whose scheme starts with its limb64_key_type. `scheme` is
 * the address of that, or NULL if the set is not built. */
#define DEFINE_SETUP(name, scheme)                                                                 \
    int MODULE(setup_##name)(MODULE(context) * ctx)                                                \
    {                                                                                              \
        return limb64_keys_setup(STATE(ctx), sizeof *ctx, (const limb64_key_type *)(scheme));      \
    }

void MODULE(init)(MODULE(context) * ctx)
{
    MODULE(free)(ctx);
}

void MODULE(free)(MODULE(context) * ctx)
{
    limb64_wipe_context(ctx, sizeof *ctx);
}

#ifndef MODULE_WITHOUT_MASKS
int MODULE(set_masking)(MODULE(context) * ctx, int enabled)
{
    return limb64_keys_set_masking(STATE(ctx), enabled);
}
#endif

int MODULE(gen_key)(MODULE(context) * ctx, limb64_f_rng_t *f_rng, void *p_rng)
{
    return limb64_keys_gen_key(STATE(ctx), f_rng, p_rng);
}

int MODULE(read_secret_key)(MODULE(context) * ctx, const unsigned char *buf, size_t len,
                            limb64_f_rng_t *f_rng, void *p_rng)
{
    return limb64_keys_read_secret_key(STATE(ctx), buf, len, f_rng, p_rng);
}

int MODULE(read_public_key)(MODULE(context) * ctx, const unsigned char *buf, size_t len)
{
    return limb64_keys_read_public_key(STATE(ctx), buf, len);
}

int MODULE(write_secret_key)(const MODULE(context) * ctx, unsigned char *buf, size_t size,
                             size_t *olen)
{
    return limb64_keys_write_secret_key(LIMB64_KEY_STATE(ctx), buf, size, olen);
}

int MODULE(write_public_key)(const MODULE(context) * ctx, unsigned char *buf, size_t size,
                             size_t *olen)
{
    return limb64_keys_write_public_key(LIMB64_KEY_STATE(ctx), buf, size, olen);
}
