/* BLS keys and signatures. An accepted key is written back as it was read, only the one signature
 * verifies, and the accumulators decode as the calls for one signer do. */
#include "tests/fuzz/fuzz.h"

#if LIMB64_WITH_BLS

static const limb64_bls_id ids[] = {LIMB64_BLS_MIN_PK_POP, LIMB64_BLS_MIN_SIG_POP};
static const unsigned char message[] = {'m'};

enum { SIZES = sizeof ids / sizeof *ids, ROOM = 96 };
enum { PUBLIC_KEY, SECRET_KEY, SIGNATURE, KINDS };

typedef struct {
    limb64_bls_context ctx;
    unsigned char bytes[KINDS][ROOM];
    size_t len[KINDS];
} signer;

/* NULL if the size is not built. */
static const signer *signer_of(unsigned size)
{
    static signer signers[SIZES];
    signer *s = &signers[size];

    if (s->len[SIGNATURE] == 0 && limb64_bls_setup(&s->ctx, ids[size]) == 0) {
        FUZZ_REQUIRE(limb64_bls_gen_key(&s->ctx, fuzz_rng, NULL) == 0);
        FUZZ_REQUIRE(limb64_bls_write_public_key(&s->ctx, s->bytes[PUBLIC_KEY], ROOM,
                                                 &s->len[PUBLIC_KEY]) == 0);
        FUZZ_REQUIRE(limb64_bls_write_secret_key(&s->ctx, s->bytes[SECRET_KEY], ROOM,
                                                 &s->len[SECRET_KEY]) == 0);
        FUZZ_REQUIRE(limb64_bls_sign(&s->ctx, message, sizeof message, s->bytes[SIGNATURE], ROOM,
                                     &s->len[SIGNATURE], NULL, NULL) == 0);
    }
    return s->len[SIGNATURE] > 0 ? s : NULL;
}

static void try_signature(const signer *s, limb64_bls_id id, const unsigned char *data, size_t size)
{
    const int verdict = limb64_bls_verify(&s->ctx, message, sizeof message, data, size);
    limb64_bls_aggregate_context sum;
    unsigned char out[ROOM];
    size_t len = 0;

    FUZZ_REQUIRE(limb64_bls_aggregate_starts(&sum, id) == 0);
    const int error = limb64_bls_aggregate_update(&sum, data, size);
    FUZZ_REQUIRE(limb64_bls_aggregate_finish(&sum, out, sizeof out, &len) == error);
    if (error) {
        FUZZ_REQUIRE(verdict == error && error != LIMB64_ERR_VERIFY_FAILED);
        return;
    }
    FUZZ_REQUIRE(size == 2 * len || (size == len && memcmp(out, data, len) == 0));
    FUZZ_REQUIRE(verdict ==
                 (memcmp(out, s->bytes[SIGNATURE], len) == 0 ? 0 : LIMB64_ERR_VERIFY_FAILED));
}

void fuzz_one(unsigned choice, const unsigned char *data, size_t size)
{
    const signer *s = signer_of(choice / KINDS % SIZES);
    const limb64_bls_id id = ids[choice / KINDS % SIZES];
    limb64_bls_fast_aggregate_verify_context keys;
    unsigned char out[ROOM];
    size_t len = 0;

    if (!s)
        return;
    limb64_bls_context ctx = s->ctx;
    if (choice % KINDS == SIGNATURE) {
        try_signature(s, id, data, size);
        return;
    }
    if (choice % KINDS == SECRET_KEY) {
        if (limb64_bls_read_secret_key(&ctx, data, size, NULL, NULL) != 0)
            return;
        FUZZ_REQUIRE(limb64_bls_write_secret_key(&ctx, out, sizeof out, &len) == 0 && len == size);
    } else {
        const int error = limb64_bls_read_public_key(&ctx, data, size);
        FUZZ_REQUIRE(limb64_bls_fast_aggregate_verify_starts(&keys, id, NULL, 0) == 0);
        FUZZ_REQUIRE(limb64_bls_fast_aggregate_verify_update(&keys, data, size) == error);
        if (error)
            return;
        FUZZ_REQUIRE(limb64_bls_write_public_key(&ctx, out, sizeof out, &len) == 0);
    }
    FUZZ_REQUIRE(size == 2 * len || (size == len && memcmp(out, data, len) == 0));
}

void fuzz_seeds(void)
{
    for (unsigned i = 0; i < SIZES * KINDS; i++) {
        const signer *s = signer_of(i / KINDS);
        if (s)
            fuzz_seed(i, s->bytes[i % KINDS], s->len[i % KINDS]);
    }
}

#else

void fuzz_one(unsigned choice, const unsigned char *data, size_t size)
{
    (void)choice, (void)data, (void)size;
}

void fuzz_seeds(void)
{
}

#endif
