#include "tools/cli/signing/signers.h"

#include <ctype.h>

#include <limb64/limb64.h>

#include "tools/cli/io/input.h"

/* No classical signature is longer, in any form, and none of ML-DSA is shorter. */
enum { LONGEST_CLASSICAL = 1024 };

bool scheme_is_mldsa(const key_scheme *scheme)
{
    return scheme->id == LIMB64_MLDSA_44 || scheme->id == LIMB64_MLDSA_65 ||
           scheme->id == LIMB64_MLDSA_87;
}

bool scheme_is_standard(const key_scheme *scheme)
{
    return scheme->family->sign_message != NULL;
}

phrase schemes_name(const key_scheme *first, const key_scheme *second)
{
    phrase name;
    text_format(name.s, sizeof name.s, "%s", first->name);
    if (second != NULL)
        text_append(name.s, sizeof name.s, " and %s", second->name);
    return name;
}

phrase signers_name(const signers *s)
{
    return schemes_name(s->keys[0].scheme, s->keys[1].scheme);
}

int signers_second_id(const signers *s)
{
    return s->count > 1 ? s->keys[1].scheme->id : 0;
}

static int read_key(signers *s, const char *path)
{
    key *k = &s->keys[s->count];
    s->names[s->count++] = input_name(path);
    if (!key_read(k, path, false))
        return STATUS_FAILED;
    if (k->scheme->signature_size == 0)
        return complain(STATUS_FAILED, "%s is a key of %s, which does not sign", input_name(path),
                        k->scheme->name);
    return STATUS_OK;
}

int signers_read(signers *s, const char *first, const char *second)
{
    int status = read_key(s, first);
    if (status != STATUS_OK || second == NULL)
        return status;
    status = read_key(s, second);
    if (status != STATUS_OK)
        return status;
    if (scheme_is_mldsa(s->keys[0].scheme) == scheme_is_mldsa(s->keys[1].scheme))
        return complain(STATUS_FAILED, "of two keys exactly one must be ML-DSA's, but these are %s",
                        signers_name(s).s);
    if (scheme_is_mldsa(s->keys[0].scheme))
        *s = (signers){{s->keys[1], s->keys[0]}, {s->names[1], s->names[0]}, {{NULL, 0}}, 2};
    return STATUS_OK;
}

void signers_free(signers *s)
{
    for (size_t i = 0; i < SIGNERS_MAX; i++) {
        key_free(&s->keys[i]);
        blob_free(&s->signatures[i]);
    }
}

static int refuse_outside(const signers *s, size_t i)
{
    return complain(STATUS_FAILED,
                    "%s is a key of %s, which no outside signer has; sign with its secret key",
                    s->names[i], s->keys[i].scheme->name);
}

int signers_allow_outside(const signers *s)
{
    return scheme_is_standard(s->keys[s->count - 1].scheme) ? STATUS_OK : refuse_outside(s, 0);
}

static bool is_text(const blob *b)
{
    size_t i = 0;
    while (i < b->len && (isprint(b->data[i]) || isspace(b->data[i])))
        i++;
    return i == b->len && i > 0;
}

static int attach(signers *s, const blob *bytes, const char *name)
{
    const size_t i = s->count > 1 && bytes->len > LONGEST_CLASSICAL;
    const key_scheme *scheme = s->keys[i].scheme;

    if (!scheme_is_standard(scheme))
        return refuse_outside(s, i);
    if (s->signatures[i].len != 0)
        return complain(STATUS_USAGE, "%s is a second signature for %s; attach one for each key",
                        name, s->names[i]);
    if (scheme->family->import_signature(scheme, &s->signatures[i], bytes) == 0)
        return STATUS_OK;
    if (is_text(bytes))
        return complain(STATUS_REFUSED,
                        "%s: bad signature: it is text; decode base64 or hexadecimal first", name);
    return complain(STATUS_REFUSED, "%s: bad signature: these %zu bytes are not a signature of %s",
                    name, bytes->len, scheme->name);
}

int signers_attach(signers *s, const char *path)
{
    blob bytes = {NULL, 0};
    bytes.data = input_read_all(path, &bytes.len);
    const int status = bytes.data != NULL ? attach(s, &bytes, input_name(path)) : STATUS_FAILED;
    blob_free(&bytes);
    return status;
}

int signers_can_sign(const signers *s)
{
    for (size_t i = 0; i < s->count; i++)
        if (s->signatures[i].len == 0 && s->keys[i].secret.len == 0)
            return complain(STATUS_FAILED, "%s is a public key, but the secret key is needed%s",
                            s->names[i],
                            scheme_is_standard(s->keys[i].scheme)
                                ? "; or --attach its outside signer's signature"
                                : "");
    return STATUS_OK;
}

/* These two return 0 or a LIMB64_ERR_* value. */
static int sign_one(blob *signature, const key *k, const statement *what)
{
    const key_family *family = k->scheme->family;
    unsigned char digest[LIMB64_SHA256_SIZE];

    if (scheme_is_standard(k->scheme))
        return family->sign_message(k->scheme, signature, &k->secret, &what->bytes);
    const int error = limb64_sha256(what->bytes.data, what->bytes.len, digest);
    return error ? error : family->sign(k->scheme, signature, &k->secret, what->tag, digest);
}

static int verify_one(const blob *signature, const key *k, const statement *what)
{
    const key_family *family = k->scheme->family;
    unsigned char digest[LIMB64_SHA256_SIZE];

    if (scheme_is_standard(k->scheme))
        return family->verify_message(k->scheme, &k->public_key, &what->bytes, signature);
    const int error = limb64_sha256(what->bytes.data, what->bytes.len, digest);
    return error ? error : family->verify(k->scheme, &k->public_key, what->tag, digest, signature);
}

/* A faulty signature can reveal the key, so none goes out unchecked. */
int signers_sign(signers *s, const statement *what)
{
    for (size_t i = 0; i < s->count; i++) {
        const bool is_attached = s->signatures[i].len != 0;
        int error = is_attached ? 0 : sign_one(&s->signatures[i], &s->keys[i], what);
        if (!error)
            error = verify_one(&s->signatures[i], &s->keys[i], what);
        if (error && is_attached)
            return complain(STATUS_REFUSED,
                            "bad signature: the one attached for %s is by another key, uses the "
                            "wrong hash, or is not of the bytes that --to-be-signed gives for this "
                            "input and these options",
                            s->names[i]);
        if (error)
            return complain(STATUS_FAILED, "cannot sign: %s", limb64_strerror(error));
    }
    return STATUS_OK;
}

int signers_verify(const signers *s, const statement *what, const char *name)
{
    for (size_t i = 0; i < s->count; i++)
        if (verify_one(&s->signatures[i], &s->keys[i], what) != 0)
            return signers_refuse(&s->keys[i], name);
    return STATUS_OK;
}

int signers_refuse(const key *k, const char *name)
{
    if (k->member_count > 1)
        return complain(STATUS_REFUSED,
                        "%s: bad signature: it is altered, or not by exactly the key's %zu signers",
                        name, k->member_count);
    return complain(STATUS_REFUSED, "%s: bad signature: it is altered, or by another key", name);
}
