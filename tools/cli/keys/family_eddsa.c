/* Ed25519's keys and signatures, as bytes. */
#include <limb64/limb64.h>

#include "tools/cli/keys/key_schemes.h"

#if LIMB64_WITH_EDDSA

#define FAMILY(name) limb64_eddsa_##name
#include "tools/cli/keys/family_impl.h"

static int sign_message(const key_scheme *scheme, blob *signature, const blob *secret,
                        const blob *message)
{
    context ctx;
    int error = with_secret(&ctx, scheme, secret);
    blob_make(signature, scheme->signature_size);
    if (!error)
        error = limb64_eddsa_sign(&ctx, message->data, message->len, signature->data,
                                  signature->len, &signature->len, NULL, NULL);
    return end(&ctx, error);
}

static int verify_message(const key_scheme *scheme, const blob *public_key, const blob *message,
                          const blob *signature)
{
    context ctx;
    int error = with_public(&ctx, scheme, public_key);
    if (!error)
        error =
            limb64_eddsa_verify(&ctx, message->data, message->len, signature->data, signature->len);
    return end(&ctx, error);
}

const key_family eddsa_keys = {FAMILY_KEYS,
                               .form = KEY_FORM_BYTES,
                               .sign_message = sign_message,
                               .verify_message = verify_message,
                               .import_signature = key_copy_signature,
                               .export_signature = key_copy_signature};

#endif
