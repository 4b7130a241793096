/* SHA-256 for other code of the library. These check no argument, and the caller wipes the context
 * and the stack. An input may be NULL if its length is 0. */
#ifndef LIMB64_CORE_SHA256_H
#define LIMB64_CORE_SHA256_H

#include <limb64/sha256.h>

enum { SHA256_BYTES = LIMB64_SHA256_SIZE, SHA256_BLOCK_BYTES = 64 };

void limb64_sha256_begin(limb64_sha256_context *ctx);
void limb64_sha256_add(limb64_sha256_context *ctx, const unsigned char *in, size_t len);
void limb64_sha256_end(limb64_sha256_context *ctx, unsigned char *out);

/* All three. `out` may overlap `in`. */
void limb64_sha256_digest(unsigned char *out, const unsigned char *in, size_t len);

/* From asm/aarch64/sha256.S: takes `count` blocks, at least one, into the state. */
void limb64_sha256_blocks_sha2(uint32_t *state, const unsigned char *in, size_t count,
                               const uint32_t *round_constants);

#endif
