/* Reads a key from DER. A file has no name for its structure, so its first elements tell it. */
#include "tools/cli/key_files/key_der.h"

#include <string.h>

#include <limb64/limb64.h>

#include "tools/cli/key_files/der.h"
#include "tools/cli/key_files/foreign_keys.h"

static bool damaged(source_error *error)
{
    return source_fail(error, 0, "the key is damaged: its DER is cut short or malformed");
}

static bool usable(const key *k, int status, source_error *error)
{
    return status == 0 || source_fail(error, 0, "cannot use the %s key: %s", k->scheme->name,
                                      limb64_strerror(status));
}

static bool find_scheme(key *k, span oid, bool is_curve, source_error *error)
{
    for (size_t i = 0; (k->scheme = key_scheme_get(i)) != NULL; i++)
        if (k->scheme->oid.len != 0 && span_equal(k->scheme->oid, oid) &&
            is_curve == (k->scheme->family->form == KEY_FORM_CURVE))
            return true;
    foreign_algorithm(oid, error);
    return false;
}

/* ECParameters: the name of a curve, or its numbers. */
static bool parse_curve(key *k, span parameters, source_error *error)
{
    span oid;
    if (der_take(&parameters, MBEDTLS_ASN1_OID, &oid) && parameters.len == 0)
        return find_scheme(k, oid, true, error);
    if (der_has(parameters, DER_SEQUENCE))
        foreign_form(FOREIGN_EXPLICIT_CURVE, error);
    else
        damaged(error);
    return false;
}

/* An AlgorithmIdentifier. Of our schemes, only the curves have parameters. */
static bool take_scheme(key *k, span *from, source_error *error)
{
    span algorithm, oid;
    if (!der_take(from, DER_SEQUENCE, &algorithm) || !der_take(&algorithm, MBEDTLS_ASN1_OID, &oid))
        return damaged(error);
    if (span_equal(oid, (span)SPAN_OF(DER_EC_KEY)))
        return parse_curve(k, algorithm, error);
    return find_scheme(k, oid, false, error) && (algorithm.len == 0 || damaged(error));
}

static bool set_public(key *k, span bytes, source_error *error)
{
    blob_set(&k->public_key, bytes.at, bytes.len);
    return usable(k, k->scheme->family->normalise(k->scheme, &k->public_key), error);
}

static bool parse_public(key *k, span info, source_error *error)
{
    span bytes;
    if (!take_scheme(k, &info, error))
        return false;
    if (!der_take_bytes_of_bits(&info, MBEDTLS_ASN1_BIT_STRING, &bytes) || info.len != 0)
        return damaged(error);
    return set_public(k, bytes, error);
}

/* The part of a certificate that is signed. The key follows the serial number, the issuer's
 * algorithm, the issuer, the dates and the subject. */
static bool parse_certificate(key *k, span body, source_error *error)
{
    span field;
    size_t passed = 0;

    (void)der_take(&body, DER_NESTED(0), &field);
    if (!der_take(&body, MBEDTLS_ASN1_INTEGER, &field))
        return damaged(error);
    while (passed < 5 && der_take(&body, DER_SEQUENCE, &field))
        passed++;
    if (passed == 2 && der_has(body, DER_NESTED(0)))
        return foreign_form(FOREIGN_REQUEST, error);
    return passed == 5 ? parse_public(k, field, error) : damaged(error);
}

static bool set_secret(key *k, span secret, size_t size, source_error *error)
{
    if (secret.len != size)
        return usable(k, LIMB64_ERR_INVALID_LENGTH, error);
    blob_set(&k->secret, secret.at, secret.len);
    return usable(k, key_complete(k), error);
}

/* A public key that a secret key's file states. */
static bool check_stated(const key *k, span stated, source_error *error)
{
    key other = {.scheme = k->scheme};
    const bool ok =
        set_public(&other, stated, error) && blob_compare(&other.public_key, &k->public_key) == 0;
    key_free(&other);
    return ok || source_fail(error, 0, "the file is damaged: its two keys are not a pair");
}

/* The number has a fixed width, but some writers drop its leading zeros, and some add one. */
static bool set_scalar(key *k, span number, source_error *error)
{
    const size_t size = k->scheme->secret_size;
    if (number.len == size + 1 && number.at[0] == 0)
        number = (span){number.at + 1, size};
    if (number.len > size)
        return usable(k, LIMB64_ERR_INVALID_LENGTH, error);
    memcpy(blob_make(&k->secret, size) + size - number.len, number.at, number.len);
    return usable(k, key_complete(k), error);
}

/* SEC 1's ECPrivateKey. Inside PKCS #8, which has set k->scheme, it need not name its curve. */
static bool parse_sec1(key *k, span body, source_error *error)
{
    const key_scheme *outer = k->scheme;
    span version, number, field, stated = {NULL, 0};

    if (!der_take(&body, MBEDTLS_ASN1_INTEGER, &version) ||
        !span_equal(version, (span)SPAN_OF("\1")) ||
        !der_take(&body, MBEDTLS_ASN1_OCTET_STRING, &number))
        return damaged(error);
    if (der_take(&body, DER_NESTED(0), &field) && !parse_curve(k, field, error))
        return false;
    if (k->scheme == NULL || (outer != NULL && outer != k->scheme))
        return source_fail(error, 0, "the key is damaged: it must name one curve");
    if (der_take(&body, DER_NESTED(1), &field) &&
        (!der_take_bytes_of_bits(&field, MBEDTLS_ASN1_BIT_STRING, &stated) || field.len != 0))
        return damaged(error);
    if (body.len != 0)
        return damaged(error);
    return set_scalar(k, number, error) && (stated.len == 0 || check_stated(k, stated, error));
}

/* The seed is what is used, but the expanded key must be the seed's own. */
static bool check_expanded(const key *k, span expanded, source_error *error)
{
    blob own = {NULL, 0};
    const bool ok =
        usable(k, k->scheme->family->expand(k->scheme, &own, &k->secret), error) &&
        ((expanded.len == own.len && limb64_equal_mask(own.data, expanded.at, own.len) != 0) ||
         source_fail(error, 0, "the key is damaged: its seed and its expanded form differ"));
    blob_free(&own);
    return ok;
}

/* The standards' three forms have tags, and so has the OQS provider's, which is the expanded key
 * and then the public key. The drafts' two forms are bare bytes, of lengths that no tagged form
 * has. */
static bool parse_lattice_key(key *k, span choice, source_error *error)
{
    const size_t seed_size = k->scheme->secret_size, expanded_size = k->scheme->expanded_size;
    const size_t public_size = k->scheme->public_size;
    span both, seed, expanded;

    if (choice.len == seed_size || choice.len == expanded_size)
        return set_secret(k, choice, choice.len, error);
    if (der_take(&choice, DER_IMPLICIT(0), &seed))
        return choice.len == 0 ? set_secret(k, seed, seed_size, error) : damaged(error);
    if (der_take(&choice, MBEDTLS_ASN1_OCTET_STRING, &expanded)) {
        if (choice.len != 0)
            return damaged(error);
        if (expanded.len != expanded_size + public_size)
            return set_secret(k, expanded, expanded_size, error);
        return set_secret(k, (span){expanded.at, expanded_size}, expanded_size, error) &&
               check_stated(k, (span){expanded.at + expanded_size, public_size}, error);
    }
    if (!der_take(&choice, DER_SEQUENCE, &both) ||
        !der_take(&both, MBEDTLS_ASN1_OCTET_STRING, &seed) ||
        !der_take(&both, MBEDTLS_ASN1_OCTET_STRING, &expanded) || choice.len + both.len != 0)
        return damaged(error);
    return set_secret(k, seed, seed_size, error) && check_expanded(k, expanded, error);
}

/* What PKCS #8 wraps. */
static bool parse_inner_key(key *k, span inner, source_error *error)
{
    const key_form form = k->scheme->family->form;
    span body;

    if (form == KEY_FORM_LATTICE)
        return parse_lattice_key(k, inner, error);
    if (!der_take(&inner, form == KEY_FORM_CURVE ? DER_SEQUENCE : MBEDTLS_ASN1_OCTET_STRING,
                  &body) ||
        inner.len != 0)
        return damaged(error);
    return form == KEY_FORM_CURVE ? parse_sec1(k, body, error)
                                  : set_secret(k, body, k->scheme->secret_size, error);
}

/* After its version. */
static bool parse_pkcs8(key *k, span body, source_error *error)
{
    span inner, attributes, stated = {NULL, 0};
    if (!take_scheme(k, &body, error))
        return false;
    if (!der_take(&body, MBEDTLS_ASN1_OCTET_STRING, &inner))
        return damaged(error);
    (void)der_take(&body, DER_NESTED(0), &attributes);
    (void)der_take_bytes_of_bits(&body, DER_IMPLICIT(1), &stated);
    if (body.len != 0)
        return damaged(error);
    return parse_inner_key(k, inner, error) && (stated.len == 0 || check_stated(k, stated, error));
}

/* A structure that starts with a number, which is mostly its version. */
static bool parse_numbered(key *k, span body, span number, span rest, source_error *error)
{
    if (der_has(rest, MBEDTLS_ASN1_OCTET_STRING))
        return parse_sec1(k, body, error);
    if (der_take(&rest, MBEDTLS_ASN1_INTEGER, &body))
        return foreign_form(
            rest.len == 0 && number.len < 128 ? FOREIGN_SIGNATURE : FOREIGN_RSA_OR_DSA, error);
    if (number.len == 1 && number.at[0] == 3)
        return foreign_form(FOREIGN_PKCS12, error);
    return number.len == 1 && number.at[0] <= 1 ? parse_pkcs8(k, rest, error) : damaged(error);
}

bool key_parse_der(key *k, span der, source_error *error)
{
    /* Java and Windows write PKCS #12 in BER, with a length that is left open. */
    static const span open_pkcs12 = SPAN_OF("\x30\x80\x02\x01\x03");
    span body, first;

    if (der.len > open_pkcs12.len && span_equal((span){der.at, open_pkcs12.len}, open_pkcs12))
        return foreign_form(FOREIGN_PKCS12, error);
    if (!der_take(&der, DER_SEQUENCE, &body) || der.len != 0)
        return damaged(error);

    span rest = body;
    if (der_take(&rest, MBEDTLS_ASN1_INTEGER, &first))
        return parse_numbered(k, body, first, rest, error);
    if (!der_take(&rest, DER_SEQUENCE, &first))
        return der_has(rest, MBEDTLS_ASN1_OID) ? foreign_form(FOREIGN_PKCS7, error)
                                               : damaged(error);
    if (der_has(rest, MBEDTLS_ASN1_OCTET_STRING))
        return foreign_form(FOREIGN_ENCRYPTED_PKCS8, error);
    return der_has(rest, DER_SEQUENCE) ? parse_certificate(k, first, error)
                                       : parse_public(k, body, error);
}
