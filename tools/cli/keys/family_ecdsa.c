/* ECDSA's keys and signatures, as bytes. A signature is r and then s, each of a fixed width. */
#include <string.h>

#include <limb64/limb64.h>

#include "tools/cli/key_files/der.h"
#include "tools/cli/keys/key_schemes.h"

#if LIMB64_WITH_ECDSA

#define FAMILY(name) limb64_ecdsa_##name
#include "tools/cli/keys/family_impl.h"

/* Each curve's hash is as long as its secret key. */
static int hash(const key_scheme *scheme, unsigned char *digest, const blob *message)
{
    return scheme->secret_size == LIMB64_SHA256_SIZE
               ? limb64_sha256(message->data, message->len, digest)
               : limb64_sha384(message->data, message->len, digest);
}

static int sign_message(const key_scheme *scheme, blob *signature, const blob *secret,
                        const blob *message)
{
    unsigned char digest[LIMB64_SHA384_SIZE];
    context ctx;
    int error = with_secret(&ctx, scheme, secret);
    blob_make(signature, scheme->signature_size);
    if (!error)
        error = hash(scheme, digest, message);
    if (!error)
        error = limb64_ecdsa_sign_digest(&ctx, digest, scheme->secret_size, signature->data,
                                         signature->len, &signature->len, NULL, NULL);
    return end(&ctx, error);
}

static int verify_message(const key_scheme *scheme, const blob *public_key, const blob *message,
                          const blob *signature)
{
    unsigned char digest[LIMB64_SHA384_SIZE];
    context ctx;
    int error = with_public(&ctx, scheme, public_key);
    if (!error)
        error = hash(scheme, digest, message);
    if (!error)
        error = limb64_ecdsa_verify_digest(&ctx, digest, scheme->secret_size, signature->data,
                                           signature->len);
    return end(&ctx, error);
}

/* Ecdsa-Sig-Value, of RFC 3279. */
static int export_signature(const key_scheme *scheme, blob *outside, const blob *signature)
{
    const size_t width = scheme->signature_size / 2;
    if (signature->len != scheme->signature_size)
        return LIMB64_ERR_INVALID_LENGTH;

    der_writer w = der_begin(signature->len);
    const unsigned char *last = w.at;
    der_put_unsigned(&w, (span){signature->data + width, width});
    der_put_unsigned(&w, (span){signature->data, width});
    der_enclose(&w, DER_SEQUENCE, last);
    der_end(&w, outside);
    return 0;
}

/* Keeps the last `width` bytes, and `out` starts as zeros. */
static bool take_number(span *from, unsigned char *out, size_t width)
{
    span number;
    if (!der_take(from, MBEDTLS_ASN1_INTEGER, &number))
        return false;
    const size_t kept = number.len < width ? number.len : width;
    memcpy(out + width - kept, number.at + number.len - kept, kept);
    return true;
}

/* DER has one form for each signature, so what does not come back the same is malformed. */
static bool read_der(const key_scheme *scheme, blob *signature, const blob *outside)
{
    const size_t width = scheme->signature_size / 2;
    unsigned char *r = blob_make(signature, scheme->signature_size);
    span all = blob_span(outside), pair;
    blob again = {NULL, 0};
    const bool ok = der_take(&all, DER_SEQUENCE, &pair) && take_number(&pair, r, width) &&
                    take_number(&pair, r + width, width) &&
                    export_signature(scheme, &again, signature) == 0 &&
                    blob_compare(&again, outside) == 0;
    blob_free(&again);
    return ok;
}

static int import_signature(const key_scheme *scheme, blob *signature, const blob *outside)
{
    if (read_der(scheme, signature, outside) || key_copy_signature(scheme, signature, outside) == 0)
        return 0;
    return LIMB64_ERR_INVALID_ENCODING;
}

const key_family ecdsa_keys = {FAMILY_KEYS,
                               .form = KEY_FORM_CURVE,
                               .sign_message = sign_message,
                               .verify_message = verify_message,
                               .import_signature = import_signature,
                               .export_signature = export_signature};

#endif
