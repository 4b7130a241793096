#include "core/libc.h"
#include "kem/scheme.h"

static int counting_rng(void *next, unsigned char *out, size_t len)
{
    for (size_t i = 0; i < len; i++)
        out[i] = (*(unsigned char *)next)++;
    return 0;
}

/* The shared secret depends on the public key and the whole ciphertext, so it pins them too. */
static bool gives_known_answer(const limb64_kem_scheme *scheme)
{
    unsigned char sk[LIMB64_KEM_MAX_SECRET_KEY_SIZE];
    unsigned char ct[LIMB64_KEM_MAX_CIPHERTEXT_SIZE];
    unsigned char sent[LIMB64_KEM_MAX_SHARED_SECRET_SIZE];
    unsigned char received[LIMB64_KEM_MAX_SHARED_SECRET_SIZE];
    const unsigned char *pk = sk + scheme->secret_key_size - scheme->public_key_size;
    unsigned char next = 0;

    if (scheme->gen_key(sk, counting_rng, &next) != 0 ||
        scheme->encaps(ct, sent, pk, counting_rng, &next) != 0)
        return false;
    scheme->decaps(received, ct, sk);
    return limb64_memcmp(sent, scheme->known_answer, scheme->shared_secret_size) == 0 &&
           limb64_memcmp(received, scheme->known_answer, scheme->shared_secret_size) == 0;
}

#define ID_OF(id, built, scheme) id,

int limb64_kem_self_test(void)
{
    static const limb64_kem_id ids[] = {LIMB64_KEM_SCHEMES(ID_OF)};
    for (size_t i = 0; i < sizeof ids / sizeof *ids; i++) {
        const limb64_kem_scheme *scheme = NULL;
        if (limb64_kem_find(&scheme, ids[i]) == 0 && !gives_known_answer(scheme))
            return LIMB64_ERR_SELF_TEST_FAILED;
    }
    return 0;
}
