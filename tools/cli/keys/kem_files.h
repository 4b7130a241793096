/* What `encaps` and `decaps` share: their key, and the files of a ciphertext and a shared secret.
 */
#ifndef LIMB64_CLI_KEM_FILES_H
#define LIMB64_CLI_KEM_FILES_H

#include "tools/cli/key_files/key_formats.h"

#define RAW_OPTION                                                                                 \
    {                                                                                              \
        "raw", NULL, "Write bare bytes, as OpenSSL does, and not limb64's text form.", OPTION_ONCE \
    }

/* Reads a key of a KEM, or prints the cause and gives false. `k` needs key_free either way. */
bool kem_key_read(key *k, const char *path, bool needs_secret);

/* Reads a ciphertext of `scheme` as text or as bare bytes, or fills in `error`. */
bool ciphertext_decode(blob *ciphertext, const key_scheme *scheme, const unsigned char *bytes,
                       size_t length, source_error *error);

void ciphertext_print(FILE *out, const key_scheme *scheme, const blob *ciphertext, bool raw);
void shared_secret_print(FILE *out, const key_scheme *scheme, const blob *shared, bool raw);

#endif
