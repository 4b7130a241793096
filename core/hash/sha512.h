/* SHA-512 and SHA-384 for other code of the library. These check no argument, and the caller wipes
 * the context and the stack. An input may be NULL if its length is 0. */
#ifndef LIMB64_CORE_HASH_SHA512_H
#define LIMB64_CORE_HASH_SHA512_H

#include <limb64/sha512.h>

enum {
    SHA384_BYTES = LIMB64_SHA384_SIZE,
    SHA512_BYTES = LIMB64_SHA512_SIZE,
    SHA512_BLOCK_BYTES = 128
};

/* `size` chooses the hash: it is SHA384_BYTES or SHA512_BYTES, and _end writes that many. */
void limb64_sha512_begin(limb64_sha512_context *ctx, size_t size);
void limb64_sha512_add(limb64_sha512_context *ctx, const unsigned char *in, size_t len);
void limb64_sha512_end(limb64_sha512_context *ctx, unsigned char *out);

/* All three. `out` may overlap `in`. */
void limb64_sha512_digest(unsigned char *out, size_t size, const unsigned char *in, size_t len);

/* From asm/aarch64/hash: each takes `count` blocks, at least one, into the eight words of the
 * state. The first uses general registers alone, and with the MMU off needs its input aligned to 8
 * bytes. The second needs LIMB64_CPU_NEON and LIMB64_CPU_SHA512. */
void limb64_sha512_blocks_general(uint64_t *state, const void *in, size_t count,
                                  const uint64_t *round_constants);
void limb64_sha512_blocks_sha2(uint64_t *state, const unsigned char *in, size_t count,
                               const uint64_t *round_constants);

#endif
