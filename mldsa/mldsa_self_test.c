/* A known answer for each set of ML-DSA, through the public calls. */
#include "core/self_test.h"
#include "mldsa/mldsa.h"
#include "mldsa/mldsa_answers.h"

#if LIMB64_WITH_MLDSA

static const unsigned char context[] = {1}, message[] = {2};

/* The signature must verify, and must not without its context. */
static bool verifies(const limb64_mldsa_context *ctx, const unsigned char *sig, size_t len)
{
    return limb64_mldsa_verify(ctx, context, 1, message, 1, sig, len) == 0 &&
           limb64_mldsa_verify(ctx, NULL, 0, message, 1, sig, len) == LIMB64_ERR_VERIFY_FAILED;
}

#if LIMB64_WITH_MLDSA_SIGN

/* The answer is the signature's hash. That covers the public key too, through tr. */
static bool gives(limb64_mldsa_context *ctx, const unsigned char *answer)
{
    unsigned char sig[LIMB64_MLDSA_MAX_SIGNATURE_SIZE], hash[MLDSA_SEED_BYTES];
    unsigned char next = 0;
    size_t len = 0;

    if (limb64_mldsa_gen_key(ctx, limb64_counting_rng, &next) != 0 ||
        limb64_mldsa_sign(ctx, context, 1, message, 1, sig, sizeof sig, &len, limb64_counting_rng,
                          &next) != 0)
        return false;
    limb64_mldsa_hash(hash, sizeof hash, sig, len, NULL, 0);
    return limb64_memcmp(hash, answer, sizeof hash) == 0 && verifies(ctx, sig, len);
}

#else

/* The answer is the public key and the signature. */
static bool gives(limb64_mldsa_context *ctx, const unsigned char *answer)
{
    const limb64_mldsa_scheme *scheme = limb64_mldsa_scheme_of(ctx);
    return limb64_mldsa_read_public_key(ctx, answer, scheme->key.public_key_size) == 0 &&
           verifies(ctx, answer + scheme->key.public_key_size, scheme->signature_size);
}

#endif

static bool passes(limb64_mldsa_id id, const unsigned char *answer)
{
    limb64_mldsa_context ctx;
    limb64_mldsa_init(&ctx);
    return !answer || (limb64_mldsa_setup(&ctx, id) == 0 && gives(&ctx, answer));
}

#define PASSES(name)                                                                               \
    passed &= passes(LIMB64_MLDSA_##name,                                                          \
                     LIMB64_IF_BUILT(LIMB64_WITH_MLDSA_##name, limb64_mldsa_##name##_answer));

#else
#define PASSES(name)
#endif

int limb64_mldsa_self_test(void)
{
    LIMB64_SELF_TEST_NEEDS_ITS_KERNELS();
    bool passed = true;
    LIMB64_MLDSA_SETS(PASSES)
    return passed ? 0 : LIMB64_ERR_SELF_TEST_FAILED;
}
