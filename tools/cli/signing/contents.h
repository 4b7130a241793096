/* An input of any size, as its digest or as bytes in memory. Each call that returns int gives an
 * exit status, and has printed the cause unless that is STATUS_OK. */
#ifndef LIMB64_CLI_CONTENTS_H
#define LIMB64_CLI_CONTENTS_H

#include <stdint.h>

#include "tools/cli/io/input.h"
#include "tools/cli/io/output.h"
#include "tools/cli/key_files/blob.h"

/* Hashes the rest of `in`, but at most `limit` bytes, and copies them to `copy` unless that is
 * NULL. The size of `digest` chooses between SHA-256 and SHA-512. */
int contents_digest(unsigned char *digest, size_t size, uint64_t *length, const input *in,
                    uint64_t limit, const output *copy);

/* Gives all of `in` to be read, for a scheme that signs no digest. A long file is mapped, and
 * anything else that is long is first copied to a temporary file. `bytes` starts empty, and needs
 * contents_unmap either way. */
int contents_map(blob *bytes, const input *in);
void contents_unmap(blob *bytes);

int contents_write(const output *out, const blob *bytes);

#endif
