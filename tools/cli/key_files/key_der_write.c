/* Writes a key as DER, byte for byte as OpenSSL does. Each structure is written from its end. */
#include "tools/cli/key_files/der.h"
#include "tools/cli/key_files/key_der.h"

static void put_algorithm(der_writer *w, const key_scheme *scheme)
{
    const unsigned char *end = w->at;
    der_put(w, MBEDTLS_ASN1_OID, scheme->oid);
    if (scheme->family->form == KEY_FORM_CURVE)
        der_put(w, MBEDTLS_ASN1_OID, (span)SPAN_OF(DER_EC_KEY));
    der_enclose(w, DER_SEQUENCE, end);
}

static void put_sec1(der_writer *w, const key *k, bool names_curve)
{
    const unsigned char *end = w->at;
    der_put_bits(w, blob_span(&k->public_key));
    der_enclose(w, DER_NESTED(1), end);
    if (names_curve) {
        const unsigned char *curve_end = w->at;
        der_put(w, MBEDTLS_ASN1_OID, k->scheme->oid);
        der_enclose(w, DER_NESTED(0), curve_end);
    }
    der_put(w, MBEDTLS_ASN1_OCTET_STRING, blob_span(&k->secret));
    der_put_version(w, 1);
    der_enclose(w, DER_SEQUENCE, end);
}

static void put_pkcs8(der_writer *w, const key *k)
{
    const unsigned char *end = w->at;
    const key_form form = k->scheme->family->form;
    const bool is_seed = form == KEY_FORM_LATTICE && k->secret.len == k->scheme->secret_size;

    if (form == KEY_FORM_CURVE)
        put_sec1(w, k, false);
    else
        der_put(w, is_seed ? DER_IMPLICIT(0) : MBEDTLS_ASN1_OCTET_STRING, blob_span(&k->secret));
    der_enclose(w, MBEDTLS_ASN1_OCTET_STRING, end);
    put_algorithm(w, k->scheme);
    der_put_version(w, 0);
    der_enclose(w, DER_SEQUENCE, end);
}

static void put_public(der_writer *w, const key *k)
{
    const unsigned char *end = w->at;
    der_put_bits(w, blob_span(&k->public_key));
    put_algorithm(w, k->scheme);
    der_enclose(w, DER_SEQUENCE, end);
}

void key_encode_der(blob *der, const key *k, key_structure structure)
{
    der_writer w = der_begin(k->secret.len + k->public_key.len + k->scheme->oid.len);
    if (structure == KEY_SEC1_ALONE)
        put_sec1(&w, k, true);
    else
        (structure == KEY_PKCS8 ? put_pkcs8 : put_public)(&w, k);
    der_end(&w, der);
}
