/* A known answer of Ed25519, through the public calls. */
#include <limb64/eddsa.h>

#include "core/libc.h"
#include "core/self_test.h"
#include "kummer/ed25519/known_answer.h"

static bool signs(limb64_eddsa_context *ctx)
{
    unsigned char sig[sizeof known_signature];
    unsigned char next = 0;
    size_t len = 0;

    return limb64_eddsa_gen_key(ctx, limb64_counting_rng, &next) == 0 &&
           limb64_eddsa_sign(ctx, NULL, 0, sig, sizeof sig, &len, NULL, NULL) == 0 &&
           limb64_memcmp(sig, known_signature, sizeof sig) == 0;
}

/* The known signature must verify, and must not for another message. */
static bool verifies(limb64_eddsa_context *ctx)
{
    const unsigned char *sig = known_signature;

    return limb64_eddsa_read_public_key(ctx, known_public_key, sizeof known_public_key) == 0 &&
           limb64_eddsa_verify(ctx, NULL, 0, sig, sizeof known_signature) == 0 &&
           limb64_eddsa_verify(ctx, sig, 1, sig, sizeof known_signature) ==
               LIMB64_ERR_VERIFY_FAILED;
}

int limb64_eddsa_self_test(void)
{
    limb64_eddsa_context ctx;

    LIMB64_SELF_TEST_NEEDS_ITS_KERNELS();
    if (!LIMB64_WITH_EDDSA)
        return 0;
    limb64_eddsa_init(&ctx);
    const bool passed = limb64_eddsa_setup(&ctx, LIMB64_EDDSA_ED25519) == 0 && verifies(&ctx) &&
                        (!LIMB64_WITH_EDDSA_SIGN || signs(&ctx));
    return passed ? 0 : LIMB64_ERR_SELF_TEST_FAILED;
}
