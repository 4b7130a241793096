#include "core/hash/sha512.h"

#include <limb64/error.h>

#include "core/hash/blocks.h"
#include "core/hash/sha512_constants.h"
#include "core/libc.h"
#include "core/limbs.h"
#include "core/secret/guard.h"
#include "core/secret/secret.h"
#include "core/strategy/build.h"

#define LENGTH LIMB64_PRIVATE(length)
#define STATE LIMB64_PRIVATE(state)
#define BLOCK LIMB64_PRIVATE(block)
#define DIGEST_SIZE LIMB64_PRIVATE(digest_size) /* 0 until it is started */
#define ERROR LIMB64_PRIVATE(error)
#define HASH LIMB64_PRIVATE(hash)

enum { LOG_BLOCK_BYTES = 7, ROUNDS = 80 };

#if LIMB64_TARGET_AARCH64

/* Takes `count` blocks, at least one, into the eight words of the state. Every block comes here. */
static void take_blocks(void *state, const unsigned char *in, size_t count)
{
#if LIMB64_TARGET_NEON
    if (blocks_cpu_features() & LIMB64_CPU_SHA512) {
        limb64_sha512_blocks_sha2(state, in, count, sha512_round_constants);
        limb64_guard_after_vectors();
        return;
    }
#endif
    limb64_sha512_blocks_general(state, in, count, sha512_round_constants);
}

#else

static LIMB64_ALWAYS_INLINE uint64_t rotate(uint64_t x, unsigned bits)
{
    return x >> bits | x << (64 - bits);
}

/* w holds the last sixteen words of the schedule. This replaces the oldest, w[i], by the next. */
static LIMB64_ALWAYS_INLINE void extend_schedule(uint64_t *w, size_t i)
{
    const uint64_t x = w[(i + 1) & 15], y = w[(i + 14) & 15];
    w[i] += (rotate(x, 1) ^ rotate(x, 8) ^ x >> 7) + w[(i + 9) & 15] +
            (rotate(y, 19) ^ rotate(y, 61) ^ y >> 6);
}

/* Sixteen rounds on the working variables v, after which each is back in its register. The schedule
 * runs sixteen words ahead, which gives the core work beside the rounds' one long chain. */
static LIMB64_ALWAYS_INLINE void rounds(uint64_t *v, uint64_t *w, const uint64_t *constants,
                                        int more_follow)
{
    uint64_t a = v[0], b = v[1], c = v[2], d = v[3], e = v[4], f = v[5], g = v[6], h = v[7];
    LIMB64_UNROLL_FULLY
    for (size_t i = 0; i < 16; i++) {
        const uint64_t t = h + constants[i] + w[i] + (g ^ (e & (f ^ g))) +
                           (rotate(e, 14) ^ rotate(e, 18) ^ rotate(e, 41));
        const uint64_t majority = b ^ ((a ^ b) & (b ^ c));
        h = g, g = f, f = e, e = d + t;
        d = c, c = b, b = a;
        a = t + majority + (rotate(a, 28) ^ rotate(a, 34) ^ rotate(a, 39));
        if (more_follow)
            extend_schedule(w, i);
    }
    v[0] = a, v[1] = b, v[2] = c, v[3] = d, v[4] = e, v[5] = f, v[6] = g, v[7] = h;
}

static LIMB64_NOINLINE void compress(uint64_t *state, const unsigned char *in)
{
    uint64_t w[16], v[8];
    for (size_t i = 0; i < 16; i++)
        w[i] = __builtin_bswap64(limbs_load(in + 8 * i));
    LIMB64_UNROLL_FULLY
    for (size_t i = 0; i < 8; i++)
        v[i] = state[i];
    for (size_t first = 0; first < ROUNDS - 16; first += 16)
        rounds(v, w, sha512_round_constants + first, 1);
    rounds(v, w, sha512_round_constants + ROUNDS - 16, 0);
    LIMB64_UNROLL_FULLY
    for (size_t i = 0; i < 8; i++)
        state[i] += v[i];
}

static void take_blocks(void *state, const unsigned char *in, size_t count)
{
    for (size_t i = 0; i < count; i++)
        compress(state, in + i * SHA512_BLOCK_BYTES);
}

#endif

LIMB64_NOINLINE void limb64_sha512_begin(limb64_sha512_context *ctx, size_t size)
{
    limb64_memset(ctx, 0, sizeof *ctx);
    limb64_memcpy(ctx->STATE, size == SHA384_BYTES ? sha384_initial_state : sha512_initial_state,
                  sizeof ctx->STATE);
    ctx->DIGEST_SIZE = (uint32_t)size;
}

LIMB64_NOINLINE void limb64_sha512_add(limb64_sha512_context *ctx, const unsigned char *in,
                                       size_t len)
{
    blocks_add(ctx->STATE, ctx->BLOCK, &ctx->LENGTH, in, len, LOG_BLOCK_BYTES, take_blocks);
}

LIMB64_NOINLINE void limb64_sha512_end(limb64_sha512_context *ctx, unsigned char *out)
{
    const size_t size = ctx->DIGEST_SIZE;
    blocks_end(ctx->STATE, ctx->BLOCK, ctx->LENGTH, LOG_BLOCK_BYTES, take_blocks);
    for (size_t i = 0; 8 * i < size; i++)
        blocks_store(out + 8 * i, ctx->STATE[i]);
}

LIMB64_NOINLINE void limb64_sha512_digest(unsigned char *out, size_t size, const unsigned char *in,
                                          size_t len)
{
    limb64_sha512_context ctx;
    limb64_sha512_begin(&ctx, size);
    limb64_sha512_add(&ctx, in, len);
    limb64_sha512_end(&ctx, out);
}

/* The public calls, for a digest of `size` bytes. */

enum { HASH_STACK = 896 };

static int update(limb64_sha512_context *ctx, size_t size, const unsigned char *in, size_t len)
{
    if (ctx->DIGEST_SIZE != size)
        return in || len == 0 ? LIMB64_ERR_NOT_SET_UP : LIMB64_ERR_BAD_INPUT_DATA;
    if (!in && len > 0)
        ctx->ERROR = LIMB64_ERR_BAD_INPUT_DATA;
    if (!ctx->ERROR)
        LIMB64_GUARDED_CALL(HASH_STACK, limb64_sha512_add, ctx, in, len);
    return ctx->ERROR;
}

static int finish(limb64_sha512_context *ctx, size_t size, unsigned char *out)
{
    if (!out)
        return LIMB64_ERR_BAD_INPUT_DATA;
    if (ctx->DIGEST_SIZE != size)
        return LIMB64_ERR_NOT_SET_UP;
    const int error = ctx->ERROR;
    if (!error)
        LIMB64_GUARDED_CALL(HASH_STACK, limb64_sha512_end, ctx, out);
    limb64_sha512_free(ctx);
    return error;
}

static int hash_whole(unsigned char *out, size_t size, const unsigned char *in, size_t len)
{
    if (!out || (!in && len > 0))
        return LIMB64_ERR_BAD_INPUT_DATA;
    LIMB64_GUARDED_CALL(HASH_STACK, limb64_sha512_digest, out, size, in, len);
    return 0;
}

/* The one-block example of FIPS 180. */
static int check_example(const unsigned char *answer, size_t size)
{
    unsigned char digest[SHA512_BYTES];
    if (hash_whole(digest, size, (const unsigned char *)"abc", 3) != 0 ||
        limb64_memcmp(digest, answer, size) != 0)
        return LIMB64_ERR_SELF_TEST_FAILED;
    return 0;
}

void limb64_sha512_init(limb64_sha512_context *ctx)
{
    limb64_sha512_free(ctx);
}

void limb64_sha512_free(limb64_sha512_context *ctx)
{
    if (ctx)
        limb64_wipe(ctx, sizeof *ctx);
}

int limb64_sha512_starts(limb64_sha512_context *ctx)
{
    if (!ctx)
        return LIMB64_ERR_BAD_INPUT_DATA;
    limb64_sha512_begin(ctx, SHA512_BYTES);
    return 0;
}

int limb64_sha512_update(limb64_sha512_context *ctx, const unsigned char *in, size_t len)
{
    return ctx ? update(ctx, SHA512_BYTES, in, len) : LIMB64_ERR_BAD_INPUT_DATA;
}

int limb64_sha512_finish(limb64_sha512_context *ctx, unsigned char out[LIMB64_SHA512_SIZE])
{
    return ctx ? finish(ctx, SHA512_BYTES, out) : LIMB64_ERR_BAD_INPUT_DATA;
}

int limb64_sha512(const unsigned char *in, size_t len, unsigned char out[LIMB64_SHA512_SIZE])
{
    return hash_whole(out, SHA512_BYTES, in, len);
}

int limb64_sha512_self_test(void)
{
    static const unsigned char answer[] =
        "\xdd\xaf\x35\xa1\x93\x61\x7a\xba\xcc\x41\x73\x49\xae\x20\x41\x31"
        "\x12\xe6\xfa\x4e\x89\xa9\x7e\xa2\x0a\x9e\xee\xe6\x4b\x55\xd3\x9a"
        "\x21\x92\x99\x2a\x27\x4f\xc1\xa8\x36\xba\x3c\x23\xa3\xfe\xeb\xbd"
        "\x45\x4d\x44\x23\x64\x3c\xe8\x0e\x2a\x9a\xc9\x4f\xa5\x4c\xa4\x9f";
    return check_example(answer, SHA512_BYTES);
}

void limb64_sha384_init(limb64_sha384_context *ctx)
{
    limb64_sha384_free(ctx);
}

void limb64_sha384_free(limb64_sha384_context *ctx)
{
    if (ctx)
        limb64_wipe(ctx, sizeof *ctx);
}

int limb64_sha384_starts(limb64_sha384_context *ctx)
{
    if (!ctx)
        return LIMB64_ERR_BAD_INPUT_DATA;
    limb64_sha512_begin(&ctx->HASH, SHA384_BYTES);
    return 0;
}

int limb64_sha384_update(limb64_sha384_context *ctx, const unsigned char *in, size_t len)
{
    return ctx ? update(&ctx->HASH, SHA384_BYTES, in, len) : LIMB64_ERR_BAD_INPUT_DATA;
}

int limb64_sha384_finish(limb64_sha384_context *ctx, unsigned char out[LIMB64_SHA384_SIZE])
{
    return ctx ? finish(&ctx->HASH, SHA384_BYTES, out) : LIMB64_ERR_BAD_INPUT_DATA;
}

int limb64_sha384(const unsigned char *in, size_t len, unsigned char out[LIMB64_SHA384_SIZE])
{
    return hash_whole(out, SHA384_BYTES, in, len);
}

int limb64_sha384_self_test(void)
{
    static const unsigned char answer[] =
        "\xcb\x00\x75\x3f\x45\xa3\x5e\x8b\xb5\xa0\x3d\x69\x9a\xc6\x50\x07"
        "\x27\x2c\x32\xab\x0e\xde\xd1\x63\x1a\x8b\x60\x5a\x43\xff\x5b\xed"
        "\x80\x86\x07\x2b\xa1\xe7\xcc\x23\x58\xba\xec\xa1\x34\xc8\x25\xa7";
    return check_example(answer, SHA384_BYTES);
}
