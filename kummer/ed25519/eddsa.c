/* The public EdDSA calls: they check arguments, and pass the work to Ed25519. */
#include "core/secret/guard.h"
#include "kummer/ed25519/ed25519.h"

#define MODULE(name) limb64_eddsa_##name
#include "core/secret/key_calls_impl.h"

enum { SIGNATURE_SIZE = LIMB64_EDDSA_ED25519_SIGNATURE_SIZE };

DEFINE_SETUP(ed25519, LIMB64_IF_BUILT(LIMB64_WITH_EDDSA, &limb64_ed25519_eddsa))

int limb64_eddsa_setup(limb64_eddsa_context *ctx, limb64_eddsa_id id)
{
    return id == LIMB64_EDDSA_ED25519 ? limb64_eddsa_setup_ed25519(ctx) : LIMB64_ERR_BAD_INPUT_DATA;
}

static const limb64_eddsa_scheme *scheme_of(const limb64_eddsa_context *ctx)
{
    return (const limb64_eddsa_scheme *)limb64_keys_type(LIMB64_KEY_STATE(ctx));
}

int limb64_eddsa_sign(const limb64_eddsa_context *ctx, const unsigned char *msg, size_t msg_len,
                      unsigned char *sig, size_t size, size_t *olen, limb64_f_rng_t *f_rng,
                      void *p_rng)
{
    const bool given = limb64_given(msg, msg_len) && sig && olen;
    int error = LIMB64_WITH_EDDSA_SIGN
                    ? limb64_keys_enter(LIMB64_KEY_STATE(ctx), HOLDS_KEY_PAIR, given)
                    : LIMB64_ERR_FEATURE_UNAVAILABLE;
    limb64_clear_length(olen);
    if (error)
        return error;
    if (size < SIGNATURE_SIZE)
        return LIMB64_ERR_BUFFER_TOO_SMALL;
    const limb64_eddsa_scheme *scheme = scheme_of(ctx);
    error = LIMB64_GUARDED_CALL(scheme->key.stack, scheme->sign, sig, &ctx->LIMB64_PRIVATE(key),
                                msg, msg_len, f_rng, p_rng);
    if (!error)
        *olen = SIGNATURE_SIZE;
    return error;
}

int limb64_eddsa_verify(const limb64_eddsa_context *ctx, const unsigned char *msg, size_t msg_len,
                        const unsigned char *sig, size_t sig_len)
{
    const bool given = limb64_given(msg, msg_len) && sig;
    const int error = limb64_keys_enter(LIMB64_KEY_STATE(ctx), HOLDS_PUBLIC_KEY, given);
    if (error)
        return error;
    if (sig_len != SIGNATURE_SIZE)
        return LIMB64_ERR_INVALID_LENGTH;
    return scheme_of(ctx)->verify(sig, &ctx->LIMB64_PRIVATE(key), msg, msg_len);
}
