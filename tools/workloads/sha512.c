/* The SHA-2 hashes of a secret, for the model and the checks of constant time and of the dead
 * stack. They have no field, so they are listed under the other hash, Keccak. */
#include "tools/workloads/families.h"

static int prepare(const workload *w, workload_state *state, limb64_strategy_id strategy,
                   uint64_t seed)
{
    (void)w, (void)strategy;
    for (size_t i = 0; i < sizeof state->sha512.message; i++)
        state->sha512.message[i] = (unsigned char)workload_random(&seed);
    return 0;
}

enum { PIECE_BYTES = 188 };

/* Two updates take a block from the message and one from the context, and the padding adds two. */
#define DEFINE_RUN(hash)                                                                           \
    static int run_##hash(workload_state *state)                                                   \
    {                                                                                              \
        static limb64_##hash##_context ctx;                                                        \
        workload_sha512_state *s = &state->sha512;                                                 \
        int status = limb64_##hash##_starts(&ctx);                                                 \
        for (int i = 0; i < 2 && status == 0; i++)                                                 \
            status = limb64_##hash##_update(&ctx, s->message, PIECE_BYTES);                        \
        if (status == 0)                                                                           \
            status = limb64_##hash##_finish(&ctx, s->digest);                                      \
        return status != 0 ? status : limb64_##hash(s->digest, sizeof s->digest / 2, s->again);    \
    }

DEFINE_RUN(sha384)
DEFINE_RUN(sha512)

static int run_long_sha256(workload_state *state)
{
    workload_sha512_state *s = &state->sha512;
    return limb64_sha256(s->message, sizeof s->message, s->again);
}

static int run_long_sha512(workload_state *state)
{
    workload_sha512_state *s = &state->sha512;
    return limb64_sha512(s->message, sizeof s->message, s->again);
}

static size_t result(const workload_state *state, unsigned char out[WORKLOAD_MAX_RESULT])
{
    memcpy(out, state->sha512.again, LIMB64_SHA256_SIZE);
    return LIMB64_SHA256_SIZE;
}

static size_t secrets(const workload_state *state, workload_span out[WORKLOAD_MAX_SECRETS])
{
    out[0] =
        (workload_span){offsetof(workload_state, sha512.message), sizeof state->sha512.message};
    return 1;
}

#define ENTRY(hash)                                                                                \
    {                                                                                              \
        .name = "keccak/" #hash "-digests", .operation = #hash "-digests", .scheme = #hash,        \
        .field = LIMB64_FIELD_KECCAK, .quick = true, .whole = true,                                \
        .calls = (const char *const[]){"limb64_" #hash, "limb64_" #hash "_update",                 \
                                       "limb64_" #hash "_finish", NULL},                           \
        .prepare = prepare, .run = run_##hash, .result = result, .secrets = secrets                \
    }

#define LONG_ENTRY(hash, instructions)                                                             \
    {                                                                                              \
        .name = "keccak/" #hash "-1000", .operation = #hash "-1000", .scheme = #hash,              \
        .field = LIMB64_FIELD_KECCAK, .quick = true, .whole = true,                                \
        .modelled_without = (instructions), .calls = (const char *const[]){"limb64_" #hash, NULL}, \
        .prepare = prepare, .run = run_long_##hash, .result = result, .secrets = secrets           \
    }

static const workload all[] = {ENTRY(sha384), ENTRY(sha512), LONG_ENTRY(sha256, LIMB64_CPU_SHA2),
                               LONG_ENTRY(sha512, LIMB64_CPU_SHA512)};
DEFINE_FAMILY(sha512_extra_workloads, all);
