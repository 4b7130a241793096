/* What limb64_kem_* needs of a parameter set. Arguments are already checked, and each buffer has
 * the set's size. Every function clears the secrets that it put on the stack. */
#ifndef LIMB64_KEM_SCHEME_H
#define LIMB64_KEM_SCHEME_H

#include <stdbool.h>

#ifndef LIMB64_ALLOW_INSECURE
#define LIMB64_ALLOW_INSECURE
#endif
#include <limb64/error.h>
#include <limb64/kem.h>

typedef struct {
    /* A secret key ends with its public key. */
    size_t public_key_size, secret_key_size, ciphertext_size, shared_secret_size;

    /* These two return 0, or LIMB64_ERR_RANDOM_FAILED having written nothing. */
    int (*gen_key)(unsigned char *sk, limb64_f_rng_t *f_rng, void *p_rng);
    int (*encaps)(unsigned char *ct, unsigned char *ss, const unsigned char *pk,
                  limb64_f_rng_t *f_rng, void *p_rng);
    /* ss may overlap ct. */
    void (*decaps)(unsigned char *ss, const unsigned char *ct, const unsigned char *sk);

    bool (*public_key_is_valid)(const unsigned char *pk);
    bool (*secret_key_is_valid)(const unsigned char *sk);

    /* The shared secret of gen_key and then encaps, when the random bytes are 0, 1, 2 and so on. */
    const unsigned char *known_answer;
} limb64_kem_scheme;

/* X(id, whether it is built, its limb64_kem_scheme) for every parameter set. */
#define LIMB64_KEM_SCHEMES(X)                                                                      \
    X(LIMB64_KEM_INSECURE_SIKE_P434, LIMB64_WITH_INSECURE_SIKE_P434, limb64_insecure_sike_p434)    \
    X(LIMB64_KEM_INSECURE_SIKE_P503, LIMB64_WITH_INSECURE_SIKE_P503, limb64_insecure_sike_p503)    \
    X(LIMB64_KEM_INSECURE_SIKE_P610, LIMB64_WITH_INSECURE_SIKE_P610, limb64_insecure_sike_p610)    \
    X(LIMB64_KEM_INSECURE_SIKE_P751, LIMB64_WITH_INSECURE_SIKE_P751, limb64_insecure_sike_p751)

#define LIMB64_KEM_DECLARE(id, built, scheme) extern const limb64_kem_scheme scheme;
LIMB64_KEM_SCHEMES(LIMB64_KEM_DECLARE)

/* Finds a set. Returns 0, LIMB64_ERR_FEATURE_UNAVAILABLE or LIMB64_ERR_BAD_INPUT_DATA. */
int limb64_kem_find(const limb64_kem_scheme **scheme, limb64_kem_id id);

#endif
