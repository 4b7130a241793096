#include "tools/cli/keys/family_kem.h"

#include <limb64/limb64.h>

#define FAMILY(name) limb64_kem_##name
#define FAMILY_EXPANDS
#include "tools/cli/keys/family_impl.h"

const key_family kem_keys = {FAMILY_KEYS, .form = KEY_FORM_LATTICE, .expand = expand};

int kem_encapsulate(const key_scheme *scheme, blob *ciphertext, blob *shared,
                    const blob *public_key)
{
    context ctx;
    int error = with_public(&ctx, scheme, public_key);
    blob_make(ciphertext, scheme->ciphertext_size);
    blob_make(shared, LIMB64_KEM_MAX_SHARED_SECRET_SIZE);
    if (!error)
        error = limb64_kem_encaps(&ctx, ciphertext->data, ciphertext->len, &ciphertext->len,
                                  shared->data, shared->len, &shared->len, system_random, NULL);
    return end(&ctx, error);
}

int kem_decapsulate(const key_scheme *scheme, blob *shared, const blob *secret,
                    const blob *ciphertext)
{
    context ctx;
    int error = with_secret(&ctx, scheme, secret);
    blob_make(shared, LIMB64_KEM_MAX_SHARED_SECRET_SIZE);
    if (!error)
        error = limb64_kem_decaps(&ctx, ciphertext->data, ciphertext->len, shared->data,
                                  shared->len, &shared->len, NULL, NULL);
    return end(&ctx, error);
}
