#include "core/hash/sha256.h"

#include <limb64/error.h>

#include "core/hash/blocks.h"
#include "core/hash/sha256_constants.h"
#include "core/libc.h"
#include "core/secret/guard.h"
#include "core/secret/secret.h"
#include "core/strategy/build.h"

#define LENGTH LIMB64_PRIVATE(length)
#define STATE LIMB64_PRIVATE(state)
#define BLOCK LIMB64_PRIVATE(block)
#define STARTED LIMB64_PRIVATE(started)
#define ERROR LIMB64_PRIVATE(error)

enum { LOG_BLOCK_BYTES = 6 };

#if LIMB64_TARGET_AARCH64

/* The largest kernel is left out of a build for size, and of one that fixes a word strategy. */
#if defined(__OPTIMIZE_SIZE__) || LIMB64_IN(LIMB64_WORD_STRATEGIES, LIMB64_FIXED_STRATEGY)
enum { WITH_VECTOR_SCHEDULE = 0 };
#else
enum { WITH_VECTOR_SCHEDULE = 1 };
#endif

static void compress_blocks(uint32_t *state, const unsigned char *in, size_t count)
{
#if LIMB64_TARGET_NEON
    const uint32_t features = blocks_cpu_features();
    if (features & LIMB64_CPU_SHA2) {
        limb64_sha256_blocks_sha2(state, in, count, sha256_round_constants);
        limb64_guard_after_vectors();
        return;
    }
    if (WITH_VECTOR_SCHEDULE && features != 0) {
        limb64_sha256_blocks_neon(state, in, count, sha256_round_constants);
        limb64_guard_after_vectors();
        return;
    }
#endif
    limb64_sha256_blocks_general(state, in, count, sha256_round_constants);
}

#else

static inline uint32_t rotate(uint32_t x, unsigned bits)
{
    return x >> bits | x << (32 - bits);
}

static LIMB64_NOINLINE void compress(uint32_t *state, const unsigned char *in)
{
    uint32_t w[64];
    for (size_t i = 0; i < 16; i++, in += 4)
        w[i] = (uint32_t)in[0] << 24 | (uint32_t)in[1] << 16 | (uint32_t)in[2] << 8 | in[3];
    for (size_t i = 16; i < 64; i++) {
        const uint32_t x = w[i - 15], y = w[i - 2];
        w[i] = w[i - 16] + (rotate(x, 7) ^ rotate(x, 18) ^ x >> 3) + w[i - 7] +
               (rotate(y, 17) ^ rotate(y, 19) ^ y >> 10);
    }

    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
    for (size_t first = 0; first < 64; first += 8) {
        /* After eight rounds, every value is back in its register. */
        LIMB64_UNROLL
        for (size_t i = 0; i < 8; i++) {
            const uint32_t t = h + sha256_round_constants[first + i] + w[first + i] +
                               (g ^ (e & (f ^ g))) + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25));
            const uint32_t majority = b ^ ((a ^ b) & (b ^ c));
            h = g, g = f, f = e, e = d + t;
            d = c, c = b, b = a;
            a = t + majority + (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22));
        }
    }
    state[0] += a, state[1] += b, state[2] += c, state[3] += d;
    state[4] += e, state[5] += f, state[6] += g, state[7] += h;
}

static void compress_blocks(uint32_t *state, const unsigned char *in, size_t count)
{
    for (size_t i = 0; i < count; i++)
        compress(state, in + i * SHA256_BLOCK_BYTES);
}

#endif

__attribute__((weak)) void limb64_sha256_blocks(uint32_t *state, const unsigned char *in,
                                                size_t count)
{
    compress_blocks(state, in, count);
}

static inline void take_blocks(void *state, const unsigned char *in, size_t count)
{
    limb64_sha256_blocks(state, in, count);
}

LIMB64_NOINLINE void limb64_sha256_begin(limb64_sha256_context *ctx)
{
    limb64_memset(ctx, 0, sizeof *ctx);
    limb64_memcpy(ctx->STATE, sha256_initial_state, sizeof ctx->STATE);
    ctx->STARTED = 1;
}

LIMB64_NOINLINE void limb64_sha256_add(limb64_sha256_context *ctx, const unsigned char *in,
                                       size_t len)
{
    blocks_add(ctx->STATE, ctx->BLOCK, &ctx->LENGTH, in, len, LOG_BLOCK_BYTES, take_blocks);
}

LIMB64_NOINLINE void limb64_sha256_end(limb64_sha256_context *ctx, unsigned char *out)
{
    blocks_end(ctx->STATE, ctx->BLOCK, ctx->LENGTH, LOG_BLOCK_BYTES, take_blocks);
    for (size_t i = 0; i < 8; i += 2)
        blocks_store(out + 4 * i, (uint64_t)ctx->STATE[i] << 32 | ctx->STATE[i + 1]);
}

LIMB64_NOINLINE void limb64_sha256_digest(unsigned char *out, const unsigned char *in, size_t len)
{
    limb64_sha256_context ctx;
    limb64_sha256_begin(&ctx);
    limb64_sha256_add(&ctx, in, len);
    limb64_sha256_end(&ctx, out);
}

enum { HASH_STACK = 1280 };

void limb64_sha256_init(limb64_sha256_context *ctx)
{
    limb64_sha256_free(ctx);
}

void limb64_sha256_free(limb64_sha256_context *ctx)
{
    if (ctx)
        limb64_wipe(ctx, sizeof *ctx);
}

int limb64_sha256_starts(limb64_sha256_context *ctx)
{
    if (!ctx)
        return LIMB64_ERR_BAD_INPUT_DATA;
    limb64_sha256_begin(ctx);
    return 0;
}

int limb64_sha256_update(limb64_sha256_context *ctx, const unsigned char *in, size_t len)
{
    if (!ctx)
        return LIMB64_ERR_BAD_INPUT_DATA;
    if (ctx->STARTED != 1)
        return in || len == 0 ? LIMB64_ERR_NOT_SET_UP : LIMB64_ERR_BAD_INPUT_DATA;
    if (!in && len > 0)
        ctx->ERROR = LIMB64_ERR_BAD_INPUT_DATA;
    if (!ctx->ERROR)
        LIMB64_GUARDED_CALL(HASH_STACK, limb64_sha256_add, ctx, in, len);
    return ctx->ERROR;
}

int limb64_sha256_finish(limb64_sha256_context *ctx, unsigned char out[LIMB64_SHA256_SIZE])
{
    if (!ctx || !out)
        return LIMB64_ERR_BAD_INPUT_DATA;
    if (ctx->STARTED != 1)
        return LIMB64_ERR_NOT_SET_UP;
    const int error = ctx->ERROR;
    if (!error)
        LIMB64_GUARDED_CALL(HASH_STACK, limb64_sha256_end, ctx, out);
    limb64_sha256_free(ctx);
    return error;
}

int limb64_sha256(const unsigned char *in, size_t len, unsigned char out[LIMB64_SHA256_SIZE])
{
    if (!out || (!in && len > 0))
        return LIMB64_ERR_BAD_INPUT_DATA;
    LIMB64_GUARDED_CALL(HASH_STACK, limb64_sha256_digest, out, in, len);
    return 0;
}

/* The two-block example of FIPS 180. */
int limb64_sha256_self_test(void)
{
    static const unsigned char message[] =
        "abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq";
    static const unsigned char answer[] =
        "\x24\x8d\x6a\x61\xd2\x06\x38\xb8\xe5\xc0\x26\x93\x0c\x3e\x60\x39"
        "\xa3\x3c\xe4\x59\x64\xff\x21\x67\xf6\xec\xed\xd4\x19\xdb\x06\xc1";
    unsigned char digest[SHA256_BYTES];
    if (limb64_sha256(message, sizeof message - 1, digest) != 0 ||
        limb64_memcmp(digest, answer, sizeof digest) != 0)
        return LIMB64_ERR_SELF_TEST_FAILED;
    return 0;
}
