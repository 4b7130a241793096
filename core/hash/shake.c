#include "core/hash/shake.h"

#include "core/libc.h"
#include "core/limbs.h"
#include "core/strategy/build.h"

#if LIMB64_FIELD_ON_KECCAK

/* A build for size absorbs single bytes only. */
#ifdef __OPTIMIZE_SIZE__
enum { BY_LANES = 0 };
#else
enum { BY_LANES = 1 };
#endif

enum { LAST_PADDING = 0x80 };

/* Adds `len` bytes to the state, from its byte `at` on. Aligned input has a loop of its own, whose
 * loads are whole even under -mstrict-align. */
static void add_bytes(limb64_keccak_state *state, size_t at, const unsigned char *in, size_t len)
{
    size_t end = at + len;

    if (BY_LANES) {
        for (; at % 8 != 0 && at < end; at++)
            state->bytes[at] ^= *in++;
        if ((uintptr_t)in % 8 == 0)
            for (; at + 8 <= end; at += 8, in += 8)
                state->lanes[at / 8] ^=
                    limb64_keccak_lane(limbs_load(__builtin_assume_aligned(in, 8)));
        for (; at + 8 <= end; at += 8, in += 8)
            state->lanes[at / 8] ^= limb64_keccak_lane(limbs_load(in));
    }
    for (; at < end; at++)
        state->bytes[at] ^= *in++;
}

/* Absorbs `bytes`, or squeezes them once the padding is in: one loop for both, as a boot loader has
 * little room. A full block is permuted at once, and a used-up one when more is asked for. */
static LIMB64_NOINLINE void pass(limb64_sponge *sponge, unsigned char *bytes, size_t len)
{
    while (len > 0 || (sponge->padding != 0 && sponge->used == sponge->rate)) {
        size_t at = sponge->used;
        size_t count = len < sponge->rate - at ? len : sponge->rate - at;
        unsigned char *piece = bytes;

        sponge->used = (unsigned)(at + count);
        bytes += count;
        len -= count;
        if (count == 0) {
            sponge->used = 0;
            limb64_keccak_permute(&sponge->state);
        } else if (sponge->padding != 0) {
            add_bytes(&sponge->state, at, piece, count);
        } else {
            limb64_memcpy(piece, sponge->state.bytes + at, count);
        }
    }
}

void limb64_shake256_init(limb64_sponge *sponge)
{
    limb64_sponge_init(sponge, LIMB64_SHAKE256);
}

void limb64_sponge_absorb(limb64_sponge *sponge, const unsigned char *in, size_t len)
{
    pass(sponge, (unsigned char *)in, len);
}

void limb64_sponge_squeeze(limb64_sponge *sponge, unsigned char *out, size_t len)
{
    if (sponge->padding != 0) {
        size_t rate = sponge->rate;
        sponge->state.bytes[sponge->used] ^= sponge->padding;
        sponge->state.bytes[rate - 1] ^= LAST_PADDING;
        sponge->used = sponge->rate;
        sponge->padding = 0;
    }
    pass(sponge, out, len);
}

void limb64_sponge_start_block(limb64_keccak_state *state, limb64_sponge_kind kind,
                               const unsigned char *in, size_t len)
{
    limb64_memset(state, 0, sizeof *state);
    add_bytes(state, 0, in, len);
    state->bytes[len] = (unsigned char)(kind >> 8);
    state->bytes[(uint8_t)kind - 1] ^= LAST_PADDING;
}

#if LIMB64_WITH_MLKEM || LIMB64_WITH_MLDSA
size_t limb64_sponge_end_block(limb64_sponge *sponge, const unsigned char *in)
{
    size_t count = sponge->rate - sponge->used;
    add_bytes(&sponge->state, sponge->used, in, count);
    sponge->used = 0;
    return count;
}
#endif

#endif
