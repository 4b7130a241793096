#include "tools/cli/keys/key_schemes.h"

#include <ctype.h>
#include <string.h>

#include <limb64/limb64.h>

#include "tools/cli/io/text.h"

/* The kinds of `entry` in a declare.ini. Each takes the name, the identifier, the entry's own
 * arguments and the `oid`. The library's macros for sizes start with `set`, or with `sizes`. */
#define ROW(label, text, set, keys, identifier, secret, public)                                    \
    .name = (label), .macro = (text), .id = (set), .family = &(keys), .oid = SPAN_OF(identifier),  \
    .secret_size = (secret), .public_size = (public)

/* clang-format off */
#define SIGNING(name, set, keys, sizes, oid) \
    {ROW(name, #set, set, keys, oid, sizes##_SECRET_KEY_SIZE, sizes##_PUBLIC_KEY_SIZE), \
     .signature_size = sizes##_SIGNATURE_SIZE}
#define STANDARD(name, set, keys, expanded, oid) \
    {ROW(name, #set, set, keys, oid, set##_SECRET_KEY_SIZE, set##_PUBLIC_KEY_SIZE), \
     .signature_size = set##_SIGNATURE_SIZE, .expanded_size = (expanded)}
#define KEM(name, set, expanded, oid) \
    {ROW(name, #set, set, kem_keys, oid, set##_SECRET_KEY_SIZE, set##_PUBLIC_KEY_SIZE), \
     .ciphertext_size = set##_CIPHERTEXT_SIZE, .expanded_size = (expanded)}
#define AGREEMENT(name, set, oid) \
    {ROW(name, #set, set, dh_keys, oid, set##_SECRET_KEY_SIZE, set##_PUBLIC_KEY_SIZE)}
/* clang-format on */

static const key_scheme schemes[] = {
#include "tools/cli/keys/key_schemes.inc"
    {.name = NULL},
};

const key_scheme *key_scheme_get(size_t i)
{
    return i < COUNT_OF(schemes) && schemes[i].name != NULL ? &schemes[i] : NULL;
}

static bool same_name(const char *known, const char *typed)
{
    for (;; known++, typed++) {
        known += strspn(known, "-");
        typed += strspn(typed, "-");
        if (*known != tolower((unsigned char)*typed) || *known == '\0')
            return *known == '\0' && *typed == '\0';
    }
}

const key_scheme *key_scheme_find(const char *name)
{
    static const char ecdsa[] = "ecdsa-";
    for (const key_scheme *scheme = schemes; scheme->name != NULL; scheme++)
        if (same_name(scheme->name, name) || (text_starts_with(scheme->name, ecdsa) &&
                                              same_name(scheme->name + strlen(ecdsa), name)))
            return scheme;
    return NULL;
}

int key_copy_signature(const key_scheme *scheme, blob *to, const blob *from)
{
    if (from->len != scheme->signature_size)
        return LIMB64_ERR_INVALID_LENGTH;
    blob_set(to, from->data, from->len);
    return 0;
}
