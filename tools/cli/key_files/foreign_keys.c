#include "tools/cli/key_files/foreign_keys.h"

#include <string.h>

#include "tools/cli/key_files/der.h"

#define NEW_KEY "make another key; 'limb64 keygen --list' shows the schemes"
#define DECRYPT "decrypt it on the way in: openssl pkey -in FILE | limb64 ... with - as the key"
#define LACKED(what) "this is " what ", which limb64 does not have; " NEW_KEY

#define ENCRYPTED_PKCS8 "the key is encrypted (PKCS #8); " DECRYPT
#define PKCS7 "this is PKCS #7 or CMS; 'openssl pkcs7 -in FILE -print_certs' gives its certificates"
#define REQUEST "this is a certificate request; 'openssl req -in FILE -pubkey -noout' gives its key"
#define OPENSSH_PUBLIC                                                                             \
    "this is an OpenSSH public key; 'ssh-keygen -e -m PKCS8 -f FILE' converts one of ECDSA; for "  \
    "Ed25519, make a new key"
#define TOKEN                                                                                      \
    "this names a key in a token or a TPM; export its public key, give that as the key, and sign " \
    "with --to-be-signed and --attach"

bool foreign_form(foreign_kind kind, source_error *error)
{
    static const char *const causes[] = {
        [FOREIGN_ENCRYPTED_PKCS8] = ENCRYPTED_PKCS8,
        [FOREIGN_ENCRYPTED_PEM] = "the key is encrypted (traditional PEM); " DECRYPT,
        [FOREIGN_EXPLICIT_CURVE] =
            "the key has explicit parameters, and does not name its curve; 'openssl pkey -in FILE "
            "-ec_param_enc named_curve' names it, with -pubin for a public key",
        [FOREIGN_PARAMETERS] = "the file has a curve's parameters and no key; give 'openssl "
                               "ecparam' the option -genkey",
        [FOREIGN_RSA_OR_DSA] = LACKED("an RSA or DSA key"),
        [FOREIGN_PKCS12] = "this is a PKCS #12 file; 'openssl pkcs12 -in FILE -nocerts -nodes' "
                           "gives its secret key, and '-clcerts -nokeys' its certificate",
        [FOREIGN_PKCS7] = PKCS7,
        [FOREIGN_CHAIN] = "the file has several certificates; 'openssl x509 -in FILE' gives the "
                          "first alone",
        [FOREIGN_REQUEST] = REQUEST,
        [FOREIGN_SIGNATURE] = "this is an ECDSA signature, and not a key",
        [FOREIGN_TOKEN] = TOKEN,
        [FOREIGN_BINARY] = "this is neither DER nor text; export a key's bare bytes as PEM, and "
                           "save UTF-16 that has no byte order mark as UTF-8",
    };
    return source_fail(error, 0, "%s", causes[kind]);
}

typedef struct {
    const char *start, *cause;
} sign_of_form;

/* `signs` ends with an empty start, which any text has. */
static bool explain(const sign_of_form *signs, const char *text, source_error *error)
{
    while (!text_starts_with(text, signs->start))
        signs++;
    return source_fail(error, 0, "%s", signs->cause);
}

bool foreign_label(const char *label, source_error *error)
{
    static const sign_of_form signs[] = {
        {"ENCRYPTED PRIVATE KEY", ENCRYPTED_PKCS8},
        {"RSA ", LACKED("an RSA key")},
        {"DSA ", LACKED("a DSA key")},
        {"OPENSSH ", "this is an OpenSSH secret key; on a copy, 'ssh-keygen -p -m PKCS8 -f COPY' "
                     "converts one of ECDSA; for Ed25519, make a new key"},
        {"PGP ", "this is an OpenPGP block, which limb64 does not read; " NEW_KEY},
        {"CERTIFICATE REQUEST", REQUEST},
        {"NEW CERTIFICATE REQUEST", REQUEST},
        {"TRUSTED CERTIFICATE", "this is a certificate with trust settings; 'openssl x509 -in FILE "
                                "-pubkey -noout' gives its key"},
        {"PKCS7", PKCS7},
        {"CMS", PKCS7},
        {"PKCS#11 ", TOKEN},
        {"TSS2 ", TOKEN},
        {"", "expected a PUBLIC KEY, PRIVATE KEY, EC PRIVATE KEY or CERTIFICATE, and not another "
             "kind of PEM block"},
    };
    return explain(signs, label, error);
}

bool foreign_text(const char *text, source_error *error)
{
    static const sign_of_form signs[] = {
        {"ssh-", OPENSSH_PUBLIC},
        {"ecdsa-sha2-", OPENSSH_PUBLIC},
        {"sk-", OPENSSH_PUBLIC},
        {"---- BEGIN SSH2 ", "this is an SSH key of RFC 4716; 'ssh-keygen -i -f FILE' and then "
                             "'ssh-keygen -e -m PKCS8' convert it"},
        {"PuTTY-", "this is a PuTTY key; export it as OpenSSH's, and then convert it with "
                   "'ssh-keygen -p -m PKCS8'"},
        {"pkcs11:", TOKEN},
        {"{", "this is JSON, perhaps a JSON Web Key; export the key as PEM or DER"},
        {"/* limb64-key-header", "this is a key's C header; give the file that it was made from"},
        {"", "this is not a key or signature of limb64's, nor PEM or DER; bare bytes, hexadecimal "
             "or Base64 "
             "do not say their scheme, so export the key as PEM"},
    };
    return explain(signs, text + strspn(text, " \t\n"), error);
}

bool foreign_algorithm(span oid, source_error *error)
{
    /* One that ends in a dot stands for all below it. */
    static const char *const names[][2] = {
        {"1.2.840.113549.1.1.", "RSA"},
        {"1.2.840.10040.4.1", "DSA"},
        {"1.2.840.113549.1.3.1", "DH"},
        {"1.2.840.10046.2.1", "DH"},
        {"1.2.840.10045.3.1.1", "P-192"},
        {"1.3.132.0.33", "P-224"},
        {"1.3.132.0.35", "P-521"},
        {"1.3.132.0.10", "secp256k1"},
        {"1.3.36.3.3.2.8.", "a Brainpool curve"},
        {"1.2.156.10197.1.301", "SM2"},
        {"1.3.101.111", "X448"},
        {"1.3.101.113", "Ed448"},
    };
    unsigned char bytes[32];
    char dotted[4 * sizeof bytes + 8];
    const mbedtls_asn1_buf copy = {MBEDTLS_ASN1_OID, oid.len, bytes};

    if (oid.len == 0 || oid.len > sizeof bytes)
        return source_fail(error, 0, "the key is damaged: it names no algorithm");
    memcpy(bytes, oid.at, oid.len);
    if (mbedtls_oid_get_numeric_string(dotted, sizeof dotted, &copy) < 0)
        return source_fail(error, 0, "the key is damaged: it names no algorithm");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_ends_with(names[i][0], ".") ? text_starts_with(dotted, names[i][0])
                                             : strcmp(dotted, names[i][0]) == 0)
            return source_fail(error, 0, LACKED("a key of %s"), names[i][1]);
    return source_fail(error, 0, "this limb64 lacks the key's algorithm, %s; " NEW_KEY, dotted);
}
