/* The signature of a plain file, which is a file of its own, in one of three forms: text for qDSA
 * or BLS, OpenSSL's for a standard scheme, and a binary form for two keys. docs/signing.md has
 * each. */
#ifndef LIMB64_CLI_SIGNED_DATA_H
#define LIMB64_CLI_SIGNED_DATA_H

#include "tools/cli/signing/contents.h"
#include "tools/cli/signing/signers.h"

/* The qDSA context string and the BLS domain tag of the text form. */
#define FILE_TAG "LIMB64-SIGNED-FILE-V1"
#define SIGNATURE_KIND "signature"

/* A signature by qDSA or BLS. All zeros is an empty one. */
typedef struct {
    const key_scheme *scheme;
    blob digest; /* what is signed: SHA-256 of the file, or of the image's header */
    blob bytes;
} signature;

void signature_free(signature *s);

/* Reads a record that has begun, or fills in r->error. `s` needs signature_free either way. */
bool signature_parse(signature *s, record *r);
void signature_print(FILE *out, const signature *s);

/* Each call below returns an exit status, and has printed the cause unless that is STATUS_OK. */

/* Is `s` the key's signature under this tag? Messages call its source `name`. */
int signature_check(const signature *s, const key *k, const char *tag, const char *name);

/* Writes the signature of `in`, or if `to_be_signed` the bytes that an outside signer signs. */
int file_sign(const output *out, signers *s, const input *in, bool to_be_signed);
int file_verify(signers *s, const input *in, const char *signature_path);

#endif
