/* The schemes that the command has keys for. A new one is a [key] in its declare.ini, with a family
 * of calls if it is the first of its kind. */
#ifndef LIMB64_CLI_KEY_SCHEMES_H
#define LIMB64_CLI_KEY_SCHEMES_H

#include "tools/cli/key_files/blob.h"

typedef struct key_scheme key_scheme;

/* What PKCS #8 holds for a scheme that has an `oid`. */
typedef enum {
    KEY_FORM_BYTES,  /* the secret as it is: RFC 8410 */
    KEY_FORM_CURVE,  /* SEC 1's structure, and the `oid` is the curve's: RFC 5915 */
    KEY_FORM_LATTICE /* a seed, the expanded key, or both: RFC 9881 and its like for ML-KEM */
} key_form;

/* Each call returns 0 or a LIMB64_ERR_* value. */
typedef struct {
    int (*generate)(const key_scheme *scheme, blob *secret);
    int (*derive)(const key_scheme *scheme, blob *public_key, const blob *secret);
    int (*validate)(const key_scheme *scheme, const blob *public_key);
    /* Validates too, and leaves the form that the library writes, such as an uncompressed point. */
    int (*normalise)(const key_scheme *scheme, blob *public_key);

    key_form form;
    int (*expand)(const key_scheme *scheme, blob *expanded, const blob *seed); /* for a lattice */

    /* For the standard signatures, and else NULL. They take the whole message, as an outside signer
     * does: ECDSA hashes it with its curve's hash, and ML-DSA's context is empty. Signing is
     * deterministic. */
    int (*sign_message)(const key_scheme *scheme, blob *signature, const blob *secret,
                        const blob *message);
    int (*verify_message)(const key_scheme *scheme, const blob *public_key, const blob *message,
                          const blob *signature);

    /* Between the library's form of such a signature and OpenSSL's, which for ECDSA is DER. The
     * library's own is imported too, as PKCS #11 gives it. */
    int (*import_signature)(const key_scheme *scheme, blob *signature, const blob *outside);
    int (*export_signature)(const key_scheme *scheme, blob *outside, const blob *signature);

    /* For qDSA and BLS, and else NULL. They sign a SHA-256 digest; `tag` is qDSA's context string,
     * or BLS's domain tag. */
    int (*sign)(const key_scheme *scheme, blob *signature, const blob *secret, const char *tag,
                const unsigned char *digest);
    int (*verify)(const key_scheme *scheme, const blob *public_key, const char *tag,
                  const unsigned char *digest, const blob *signature);

    /* NULL unless public keys and signatures can be aggregated. `add` serves both, and takes an
     * empty `sum` as that of none. */
    int (*prove)(const key_scheme *scheme, blob *proof, const blob *secret);
    int (*check_proof)(const key_scheme *scheme, const blob *public_key, const blob *proof);
    int (*add)(blob *sum, const blob *term);
} key_family;

extern const key_family qdsa_keys, bls_keys, ecdsa_keys, eddsa_keys, mldsa_keys, dh_keys, kem_keys;

/* Imports or exports a signature that has one form. It checks the length. */
int key_copy_signature(const key_scheme *scheme, blob *to, const blob *from);

struct key_scheme {
    const char *name;  /* on the command line and in files */
    const char *macro; /* the name of `id` in C */
    const key_family *family;
    size_t secret_size;
    size_t expanded_size; /* of the secret key's second form; or 0 */
    size_t public_size;
    size_t signature_size;  /* and a proof's; 0 if it does not sign */
    size_t ciphertext_size; /* 0 if it is no KEM */
    int id;
    span oid; /* the contents of its object identifier; empty if it has no form in DER */
};

/* The schemes of this build. Each gives NULL if there is no such scheme. Case and hyphens in a name
 * do not matter, and a curve's name stands for ECDSA on it. */
const key_scheme *key_scheme_get(size_t i);
const key_scheme *key_scheme_find(const char *name);

#endif
