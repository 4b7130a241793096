#include "pairing/eta_calls.h"

#include <limb64/sha256.h>

#include "core/libc.h"

#if LIMB64_WITH_INSECURE_ETA

static bool passes(const limb64_eta_set *set)
{
    unsigned char encoded[LIMB64_INSECURE_ETA_MAX_GT_SIZE], digest[32];
    limb64_insecure_eta_point g;
    limb64_insecure_eta_gt e;
    size_t len = 0;

    return limb64_insecure_eta_point_read_var(&g, set->id, set->generator,
                                              1 + 2 * set->curve->bytes) == 0 &&
           limb64_insecure_eta_pairing_var(&e, LIMB64_INSECURE_ETA_KIND_TATE, &g, &g, NULL) == 0 &&
           limb64_insecure_eta_gt_write_var(&e, encoded, sizeof encoded, &len) == 0 &&
           limb64_sha256(encoded, len, digest) == 0 &&
           limb64_memcmp(digest, set->answer, sizeof digest) == 0;
}

int limb64_insecure_eta_self_test(void)
{
    for (const limb64_eta_set *set = limb64_eta_sets; set->id; set++) {
        if (!passes(set))
            return LIMB64_ERR_SELF_TEST_FAILED;
    }
    return 0;
}

#endif
