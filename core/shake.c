#include "core/shake.h"

#include "core/keccak_constants.h"
#include "core/limbs.h"

enum { RATE = 136 };

/* A build for size moves single bytes only. */
#ifdef __OPTIMIZE_SIZE__
enum { BY_WORDS = 0 };
#else
enum { BY_WORDS = 1 };
#endif

static uint64_t rotate(uint64_t lane, unsigned bits)
{
    return lane << bits | lane >> ((64 - bits) % 64);
}

/* Keccak-f[1600]. Lane (x, y) is a[x + 5y]. */
static void permute(uint64_t a[25])
{
    for (size_t round = 0; round < 24; round++) {
        uint64_t parity[5];
        uint64_t moved[25];

        LIMB64_UNROLL
        for (size_t x = 0; x < 5; x++)
            parity[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
        LIMB64_UNROLL
        for (size_t x = 0; x < 5; x++) { /* theta, rho and pi */
            uint64_t theta = parity[(x + 4) % 5] ^ rotate(parity[(x + 1) % 5], 1);
            LIMB64_UNROLL
            for (size_t y = 0; y < 5; y++)
                moved[y + 5 * ((2 * x + 3 * y) % 5)] =
                    rotate(a[x + 5 * y] ^ theta, keccak_rotations[x + 5 * y]);
        }
        LIMB64_UNROLL
        for (size_t row = 0; row < 25; row += 5) { /* chi */
            LIMB64_UNROLL
            for (size_t x = 0; x < 5; x++)
                a[row + x] =
                    moved[row + x] ^ (~moved[row + (x + 1) % 5] & moved[row + (x + 2) % 5]);
        }
        a[0] ^= keccak_round_constants[round];
    }
}

static void xor_byte(limb64_shake256 *state, unsigned at, unsigned char byte)
{
    state->lanes[at / 8] ^= (uint64_t)byte << 8 * (at % 8);
}

static void next_block_if_full(limb64_shake256 *state)
{
    if (state->used == RATE) {
        permute(state->lanes);
        state->used = 0;
    }
}

void limb64_shake256_init(limb64_shake256 *state)
{
    *state = (limb64_shake256){{0}, 0, false};
}

void limb64_shake256_absorb(limb64_shake256 *state, const unsigned char *in, size_t len)
{
    while (len > 0) {
        unsigned at = state->used;
        size_t count = len < RATE - at ? len : RATE - at;
        size_t i = 0;
        for (uint64_t *lane = state->lanes + at / 8; BY_WORDS && i + 8 <= count; i += 8, lane++) {
            uint64_t word = limbs_load(in + i);
            lane[0] ^= word << 8 * (at % 8);
            lane[1] ^= word >> 1 >> (63 - 8 * (at % 8));
        }
        for (; i < count; i++)
            xor_byte(state, at + (unsigned)i, in[i]);
        state->used = at + (unsigned)count;
        next_block_if_full(state);
        in += count;
        len -= count;
    }
}

void limb64_shake256_squeeze(limb64_shake256 *state, unsigned char *out, size_t len)
{
    if (!state->squeezing) {
        xor_byte(state, state->used, 0x1f); /* the domain bits and the first padding bit */
        xor_byte(state, RATE - 1, 0x80);
        state->used = RATE;
        state->squeezing = true;
    }
    for (size_t i = 0; i < len;) {
        next_block_if_full(state);
        unsigned at = state->used;
        for (; BY_WORDS && at % 8 == 0 && at < RATE && i + 8 <= len; at += 8, i += 8)
            limbs_store(out + i, state->lanes[at / 8]);
        if (at < RATE && i < len) {
            out[i++] = (unsigned char)(state->lanes[at / 8] >> 8 * (at % 8));
            at++;
        }
        state->used = at;
    }
}
