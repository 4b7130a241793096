/* How the SHA-2 hashes cut a message into blocks and pad it (FIPS 180-4, section 5.1). A block has
 * 2^log_size bytes, and `compress` takes `count` of them into the state. */
#ifndef LIMB64_CORE_HASH_BLOCKS_H
#define LIMB64_CORE_HASH_BLOCKS_H

#include <limb64/cpu.h>

#include "core/compiler.h"
#include "core/libc.h"
#include "core/limbs.h"

typedef void blocks_compress(void *state, const unsigned char *in, size_t count);

/* The core's LIMB64_CPU_* bits, or none if it lacks the vector unit that the others need. */
static inline uint32_t blocks_cpu_features(void)
{
    uint32_t midr, features = 0;
    limb64_cpu_get(&midr, &features);
    return features & LIMB64_CPU_NEON ? features : 0;
}

/* With the MMU off an unaligned access faults. A build for that gives `compress` only blocks that
 * are aligned to 8 bytes, and copies the others first. */
#if defined(__aarch64__) && (!defined(__ARM_FEATURE_UNALIGNED) || defined(LIMB64_STRICT_ALIGN))
enum { BLOCKS_ALIGNMENT = 8 };
#else
enum { BLOCKS_ALIGNMENT = 1 };
#endif

/* Eight big-endian bytes of any alignment. */
static inline void blocks_store(unsigned char *out, uint64_t word)
{
    if (BLOCKS_ALIGNMENT == 1)
        limbs_store(out, __builtin_bswap64(word));
    else
        for (size_t i = 8; i-- > 0; word >>= 8)
            out[i] = (unsigned char)word;
}

/* Appends to a message of *length bytes, whose last part of a block waits in `block`. */
static LIMB64_ALWAYS_INLINE void blocks_add(void *state, unsigned char *block, uint64_t *length,
                                            const unsigned char *in, size_t len, unsigned log_size,
                                            blocks_compress *compress)
{
    const size_t size = (size_t)1 << log_size;
    while (len > 0) {
        const size_t used = *length & (size - 1), room = size - used;
        size_t taken = len < room ? len : room;
        if (taken == size && (uintptr_t)in % BLOCKS_ALIGNMENT == 0) {
            taken = len & ~(size - 1);
            compress(state, in, len >> log_size);
        } else {
            limb64_memcpy(block + used, in, taken);
            if (taken == room)
                compress(state, block, 1);
        }
        *length += taken;
        in += taken;
        len -= taken;
    }
}

/* Pads a message of `length` bytes, below 2^61, and takes the rest of it into the state. The field
 * for the length fills an eighth of a block. */
static LIMB64_ALWAYS_INLINE void blocks_end(void *state, unsigned char *block, uint64_t length,
                                            unsigned log_size, blocks_compress *compress)
{
    const size_t size = (size_t)1 << log_size, used = length & (size - 1);
    limb64_memset(block + used, 0, size - used);
    block[used] = 0x80;
    if (used >= size - size / 8) {
        compress(state, block, 1);
        limb64_memset(block, 0, size);
    }
    blocks_store(block + size - 8, 8 * length);
    compress(state, block, 1);
}

#endif
