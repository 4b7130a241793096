/* qDSA's keys and signatures, as bytes. */
#include <string.h>

#include <limb64/limb64.h>

#include "tools/cli/keys/key_schemes.h"

#if LIMB64_WITH_QDSA

#define FAMILY(name) limb64_qdsa_##name
#include "tools/cli/keys/family_impl.h"

/* Deterministic, so that a signed image can be reproduced. */
static int sign(const key_scheme *scheme, blob *signature, const blob *secret, const char *tag,
                const unsigned char *digest)
{
    context ctx;
    int error = with_secret(&ctx, scheme, secret);
    blob_make(signature, scheme->signature_size);
    if (!error)
        error = limb64_qdsa_sign_digest(&ctx, (const unsigned char *)tag, strlen(tag), digest,
                                        LIMB64_SHA256_SIZE, signature->data, signature->len,
                                        &signature->len, NULL, NULL);
    return end(&ctx, error);
}

static int verify(const key_scheme *scheme, const blob *public_key, const char *tag,
                  const unsigned char *digest, const blob *signature)
{
    context ctx;
    int error = with_public(&ctx, scheme, public_key);
    if (!error)
        error = limb64_qdsa_verify_digest(&ctx, (const unsigned char *)tag, strlen(tag), digest,
                                          LIMB64_SHA256_SIZE, signature->data, signature->len);
    return end(&ctx, error);
}

const key_family qdsa_keys = {FAMILY_KEYS, .sign = sign, .verify = verify};

#endif
