/* Keys in the standard forms, as DER or as PEM: SubjectPublicKeyInfo (RFC 5280), PKCS #8 (RFC 5958)
 * and SEC 1 (RFC 5915). A certificate is read for its public key, and is not verified. */
#ifndef LIMB64_CLI_KEY_DER_H
#define LIMB64_CLI_KEY_DER_H

#include "tools/cli/key_files/key_file.h"

/* Each fills an empty key, or `error`. `text` is from source_decode. */
bool key_parse_der(key *k, span der, source_error *error);
bool key_parse_pem(key *k, const char *text, source_error *error);

typedef enum { KEY_PUBLIC_INFO, KEY_PKCS8, KEY_SEC1_ALONE } key_structure;

/* The scheme must have an `oid`, and for SEC 1 it must be a curve's. */
void key_encode_der(blob *der, const key *k, key_structure structure);
void key_print_pem(FILE *out, const blob *der, key_structure structure);

#endif
