/* The two things that are signed: a plain file, whose signature is a file of its own, and an image,
 * whose signature is in its header. */
#ifndef LIMB64_CLI_SIGNED_DATA_H
#define LIMB64_CLI_SIGNED_DATA_H

#include <limb64/limb64.h>

#include "tools/cli/io/input.h"
#include "tools/cli/io/output.h"
#include "tools/cli/key_files/key_formats.h"

/* The qDSA context string and the BLS domain tag of plain files. */
#define FILE_TAG "LIMB64-SIGNED-FILE-V1"
#define SIGNATURE_KIND "signature"

/* All zeros is an empty one. */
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

/* Reads a key of a scheme that signs. `k` needs key_free either way. */
int signing_key_read(key *k, const char *path, bool needs_secret);

/* Is `s` the key's signature under this tag? Messages call its source `name`. */
int signature_check(const signature *s, const key *k, const char *tag, const char *name);

/* Hashes the rest of `in`, but at most `limit` bytes, and copies them to `copy` unless that is
 * NULL. */
int stream_digest(blob *digest, uint64_t *length, const input *in, uint64_t limit,
                  const output *copy);

#if LIMB64_WITH_IMAGE
/* Reads the header of an image, and gives its signature in `s` too. */
int image_read_header(limb64_image_header *header, signature *s, const input *in);

/* Reads the payload, up to its signed length; `copy` is as above. A file or a pipe must end there,
 * but a device such as a partition has a size of its own. */
int image_read_payload(const limb64_image_header *header, const input *in, const output *copy);

/* A seekable output gets room for a header, then the payload, and last the header. */
void image_reserve_header(const output *out);
int image_write_header(const output *out, const limb64_image_header *header, const signature *s);
#else
int image_unavailable(void);
#endif

#endif
