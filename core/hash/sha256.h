/* SHA-256 for other code of the library. These check no argument, and the caller wipes the context
 * and the stack. An input may be NULL if its length is 0. */
#ifndef LIMB64_CORE_HASH_SHA256_H
#define LIMB64_CORE_HASH_SHA256_H

#include <limb64/sha256.h>

enum { SHA256_BYTES = LIMB64_SHA256_SIZE, SHA256_BLOCK_BYTES = 64 };

/* An input of core/hash/hkdf.h or core/hash/xmd.h in two pieces, one after the other. */
typedef struct {
    const unsigned char *first;
    size_t first_len;
    const unsigned char *second;
    size_t second_len;
} limb64_pieces;

void limb64_sha256_begin(limb64_sha256_context *ctx);
void limb64_sha256_add(limb64_sha256_context *ctx, const unsigned char *in, size_t len);
void limb64_sha256_end(limb64_sha256_context *ctx, unsigned char *out);

/* All three. `out` may overlap `in`. */
void limb64_sha256_digest(unsigned char *out, const unsigned char *in, size_t len);

/* Takes `count` blocks, at least one, into the eight words of the state. It is weak: a firmware may
 * define its own, as sdk/mbedtls/limb64_sha256.c does, so this name and contract are released. */
void limb64_sha256_blocks(uint32_t *state, const unsigned char *in, size_t count);

/* The same, from asm/aarch64/hash. The first uses general registers alone, and with the MMU off
 * needs its input aligned to 4 bytes. The second needs LIMB64_CPU_NEON, and the third
 * LIMB64_CPU_SHA2 as well. */
void limb64_sha256_blocks_general(uint32_t *state, const void *in, size_t count,
                                  const uint32_t *round_constants);
void limb64_sha256_blocks_neon(uint32_t *state, const unsigned char *in, size_t count,
                               const uint32_t *round_constants);
void limb64_sha256_blocks_sha2(uint32_t *state, const unsigned char *in, size_t count,
                               const uint32_t *round_constants);

#endif
