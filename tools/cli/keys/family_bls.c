/* The keys, proofs and signatures of BLS's POP scheme, as bytes. */
#include <string.h>

#include <limb64/limb64.h>

#include "tools/cli/keys/key_schemes.h"

#if LIMB64_WITH_BLS

#define FAMILY(name) limb64_bls_##name
#include "tools/cli/keys/family_impl.h"

static int prove(const key_scheme *scheme, blob *proof, const blob *secret)
{
    context ctx;
    int error = with_secret(&ctx, scheme, secret);
    blob_make(proof, scheme->signature_size);
    if (!error)
        error = limb64_bls_pop_prove(&ctx, proof->data, proof->len, &proof->len, NULL, NULL);
    return end(&ctx, error);
}

static int check_proof(const key_scheme *scheme, const blob *public_key, const blob *proof)
{
    context ctx;
    int error = with_public(&ctx, scheme, public_key);
    return end(&ctx, error ? error : limb64_bls_pop_verify(&ctx, proof->data, proof->len));
}

/* Defines add_g1 or add_g2: sum += term, on compressed points. */
#define DEFINE_ADD(group)                                                                          \
    static int add_##group(blob *sum, const blob *term)                                            \
    {                                                                                              \
        limb64_bls12_381_##group p, q;                                                             \
        int error = sum->len == 0 ? limb64_bls12_381_##group##_infinity(&p)                        \
                                  : limb64_bls12_381_##group##_read(&p, sum->data, sum->len);      \
        if (!error)                                                                                \
            error = limb64_bls12_381_##group##_read(&q, term->data, term->len);                    \
        if (!error)                                                                                \
            error = limb64_bls12_381_##group##_add(&p, &p, &q);                                    \
        blob_make(sum, term->len);                                                                 \
        return error ? error                                                                       \
                     : limb64_bls12_381_##group##_write(&p, sum->data, sum->len, &sum->len);       \
    }
DEFINE_ADD(g1)
DEFINE_ADD(g2)

/* For keys and for signatures, whose size tells their group. */
static int add(blob *sum, const blob *term)
{
    return term->len == LIMB64_BLS_MIN_PK_PUBLIC_KEY_SIZE ? add_g1(sum, term) : add_g2(sum, term);
}

static int sign(const key_scheme *scheme, blob *signature, const blob *secret, const char *tag,
                const unsigned char *digest)
{
    context ctx;
    int error = with_secret(&ctx, scheme, secret);
    blob_make(signature, scheme->signature_size);
    if (!error)
        error = limb64_bls_set_tag(&ctx, (const unsigned char *)tag, strlen(tag));
    if (!error)
        error = limb64_bls_sign(&ctx, digest, LIMB64_SHA256_SIZE, signature->data, signature->len,
                                &signature->len, NULL, NULL);
    return end(&ctx, error);
}

static int verify(const key_scheme *scheme, const blob *public_key, const char *tag,
                  const unsigned char *digest, const blob *signature)
{
    context ctx;
    int error = with_public(&ctx, scheme, public_key);
    if (!error)
        error = limb64_bls_set_tag(&ctx, (const unsigned char *)tag, strlen(tag));
    if (!error)
        error =
            limb64_bls_verify(&ctx, digest, LIMB64_SHA256_SIZE, signature->data, signature->len);
    return end(&ctx, error);
}

const key_family bls_keys = {
    FAMILY_KEYS, .sign = sign, .verify = verify, .prove = prove, .check_proof = check_proof,
    .add = add};

#endif
