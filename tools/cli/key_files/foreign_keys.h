/* Files that are given as a key and cannot serve as one: what each is, and the way out. The calls
 * fill in `error`, and quote nothing of a file but an object identifier. */
#ifndef LIMB64_CLI_FOREIGN_KEYS_H
#define LIMB64_CLI_FOREIGN_KEYS_H

#include "tools/cli/io/source.h"
#include "tools/cli/key_files/blob.h"

typedef enum {
    FOREIGN_ENCRYPTED_PKCS8,
    FOREIGN_ENCRYPTED_PEM,
    FOREIGN_EXPLICIT_CURVE,
    FOREIGN_PARAMETERS,
    FOREIGN_RSA_OR_DSA,
    FOREIGN_PKCS12,
    FOREIGN_PKCS7,
    FOREIGN_CHAIN,
    FOREIGN_REQUEST,
    FOREIGN_SIGNATURE,
    FOREIGN_TOKEN,
    FOREIGN_BINARY
} foreign_kind;

/* These return false. The second takes a PEM block's label, and the third the contents of an
 * algorithm's or a curve's identifier. */
bool foreign_form(foreign_kind kind, source_error *error);
bool foreign_label(const char *label, source_error *error);
bool foreign_algorithm(span oid, source_error *error);

/* For what is neither PEM, DER nor our own text. `text` is from source_decode. Returns false. */
bool foreign_text(const char *text, source_error *error);

#endif
