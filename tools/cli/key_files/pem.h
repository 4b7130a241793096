/* PEM (RFC 7468), around Mbed TLS's Base64, in which no digit steers a branch or an address. Its
 * calls for whole blocks are not for secrets: the reader searches them with strstr, which indexes a
 * table by their digits, and the writer frees a copy that it has not wiped. */
#ifndef LIMB64_CLI_PEM_H
#define LIMB64_CLI_PEM_H

#include "tools/cli/io/source.h"
#include "tools/cli/key_files/blob.h"

typedef struct {
    char label[40];
    const char *body, *end;
    bool is_encrypted; /* by the headers of RFC 1421 */
} pem_block;

/* `text` is from source_decode. Does a line of it begin a block? */
bool pem_is_in(const char *text);

/* Finds the next block, and moves `*text` past it. This and the next give false after filling in
 * `error`. */
bool pem_next(pem_block *block, const char **text, source_error *error);
bool pem_decode(blob *bytes, const pem_block *block, source_error *error);

void pem_print(FILE *out, const char *label, const blob *bytes);

#endif
