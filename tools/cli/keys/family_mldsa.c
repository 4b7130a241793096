/* ML-DSA's keys and signatures, as bytes. */
#include <limb64/limb64.h>

#include "tools/cli/keys/key_schemes.h"

#if LIMB64_WITH_MLDSA

#define FAMILY(name) limb64_mldsa_##name
#define FAMILY_EXPANDS
#include "tools/cli/keys/family_impl.h"

static int sign_message(const key_scheme *scheme, blob *signature, const blob *secret,
                        const blob *message)
{
    context ctx;
    int error = with_secret(&ctx, scheme, secret);
    blob_make(signature, scheme->signature_size);
    if (!error)
        error = limb64_mldsa_sign(&ctx, NULL, 0, message->data, message->len, signature->data,
                                  signature->len, &signature->len, NULL, NULL);
    return end(&ctx, error);
}

static int verify_message(const key_scheme *scheme, const blob *public_key, const blob *message,
                          const blob *signature)
{
    context ctx;
    int error = with_public(&ctx, scheme, public_key);
    if (!error)
        error = limb64_mldsa_verify(&ctx, NULL, 0, message->data, message->len, signature->data,
                                    signature->len);
    return end(&ctx, error);
}

const key_family mldsa_keys = {FAMILY_KEYS,
                               .form = KEY_FORM_LATTICE,
                               .expand = expand,
                               .sign_message = sign_message,
                               .verify_message = verify_message,
                               .import_signature = key_copy_signature,
                               .export_signature = key_copy_signature};

#endif
