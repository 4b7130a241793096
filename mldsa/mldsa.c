/* The public ML-DSA calls: they check arguments, and pass the work to a set. */
#include "mldsa/mldsa.h"

#include "core/secret/guard.h"

#define MODULE(name) limb64_mldsa_##name
#define MODULE_WITHOUT_MASKS
#include "core/secret/key_calls_impl.h"

#define KEY LIMB64_PRIVATE(key)

#define SET(name) DEFINE_SETUP(name, LIMB64_IF_BUILT(LIMB64_WITH_MLDSA_##name, &limb64_mldsa##name))
LIMB64_MLDSA_SETS(SET)

#define CASE(name)                                                                                 \
    case LIMB64_MLDSA_##name:                                                                      \
        return limb64_mldsa_setup_##name(ctx);

#undef limb64_mldsa_setup
int limb64_mldsa_setup(limb64_mldsa_context *ctx, limb64_mldsa_id id)
{
    switch (id) {
        LIMB64_MLDSA_SETS(CASE)
    default:
        return LIMB64_ERR_BAD_INPUT_DATA;
    }
}

int limb64_mldsa_write_expanded_key(const limb64_mldsa_context *ctx, unsigned char *buf,
                                    size_t size, size_t *olen)
{
    return limb64_keys_write_expanded_key(LIMB64_KEY_STATE(ctx), buf, size, olen);
}

static bool is_given(const limb64_mldsa_message *message)
{
    return limb64_given(message->context, message->context_len) &&
           limb64_given(message->bytes, message->len);
}

static int sign(const limb64_mldsa_context *ctx, unsigned char *sig,
                const limb64_mldsa_message *message, limb64_f_rng_t *f_rng, void *p_rng)
{
    unsigned char rnd[MLDSA_SEED_BYTES] = {0};

    if (f_rng && f_rng(p_rng, rnd, sizeof rnd) != 0)
        return LIMB64_ERR_RANDOM_FAILED;
    const limb64_mldsa_effort effort =
        limb64_mldsa_scheme_of(ctx)->sign(sig, ctx->KEY, message, rnd);
    return effort.candidates != 0 ? 0 : LIMB64_ERR_INVALID_KEY;
}

int limb64_mldsa_sign(const limb64_mldsa_context *ctx, const unsigned char *context,
                      size_t context_len, const unsigned char *msg, size_t msg_len,
                      unsigned char *sig, size_t size, size_t *olen, limb64_f_rng_t *f_rng,
                      void *p_rng)
{
    const limb64_mldsa_message message = {context, msg, context_len, msg_len};
    int error = LIMB64_WITH_MLDSA_SIGN ? limb64_keys_enter(LIMB64_KEY_STATE(ctx), HOLDS_KEY_PAIR,
                                                           is_given(&message) && sig && olen)
                                       : LIMB64_ERR_FEATURE_UNAVAILABLE;
    limb64_clear_length(olen);
    if (error)
        return error;
    const limb64_mldsa_scheme *scheme = limb64_mldsa_scheme_of(ctx);
    if (context_len > LIMB64_MLDSA_MAX_CONTEXT_SIZE)
        return LIMB64_ERR_INVALID_LENGTH;
    if (size < scheme->signature_size)
        return LIMB64_ERR_BUFFER_TOO_SMALL;
    error = LIMB64_GUARDED_CALL(scheme->sign_stack, sign, ctx, sig, &message, f_rng, p_rng);
    if (!error)
        *olen = scheme->signature_size;
    return error;
}

int limb64_mldsa_verify(const limb64_mldsa_context *ctx, const unsigned char *context,
                        size_t context_len, const unsigned char *msg, size_t msg_len,
                        const unsigned char *sig, size_t sig_len)
{
    const limb64_mldsa_message message = {context, msg, context_len, msg_len};
    const int error =
        limb64_keys_enter(LIMB64_KEY_STATE(ctx), HOLDS_PUBLIC_KEY, is_given(&message) && sig);
    if (error)
        return error;
    const limb64_mldsa_scheme *scheme = limb64_mldsa_scheme_of(ctx);
    if (context_len > LIMB64_MLDSA_MAX_CONTEXT_SIZE || sig_len != scheme->signature_size)
        return LIMB64_ERR_INVALID_LENGTH;
    return scheme->verify((const unsigned char *)ctx->KEY + scheme->key.public_key_at, &message,
                          sig);
}
