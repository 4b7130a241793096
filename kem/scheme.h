/* What limb64_kem_* needs of a parameter set. Arguments are already checked, and each buffer has
 * the set's size. */
#ifndef LIMB64_KEM_SCHEME_H
#define LIMB64_KEM_SCHEME_H

#include <stdbool.h>

#ifndef LIMB64_ALLOW_INSECURE
#define LIMB64_ALLOW_INSECURE
#endif
#include <limb64/error.h>
#include <limb64/kem.h>

/* `key` is a key as a context stores it: it starts with the secret key, ends with the public key,
 * and may hold between them whatever the set derives from either. */
typedef struct limb64_kem_scheme limb64_kem_scheme;
typedef int limb64_kem_generator(const limb64_kem_scheme *scheme, unsigned char *key,
                                 limb64_f_rng_t *f_rng, void *p_rng);
typedef int limb64_kem_encapsulator(const limb64_kem_scheme *scheme, unsigned char *ct,
                                    unsigned char *ss, const unsigned char *key,
                                    limb64_f_rng_t *f_rng, void *p_rng);

struct limb64_kem_scheme {
    size_t public_key_size, secret_key_size, stored_key_size, ciphertext_size, shared_secret_size;
    size_t expanded_key_size; /* of a second form of the secret key; 0 if there is none */
    const void *parameters;

    /* These return 0, or an error having written nothing. Those that take f_rng as the public call
     * does may get NULL. None may be inlined, as wipe_stack clears what they leave. */
    limb64_kem_generator *gen_key;
    int (*read_secret_key)(const limb64_kem_scheme *scheme, unsigned char *key,
                           const unsigned char *buf, limb64_f_rng_t *f_rng, void *p_rng);
    int (*read_expanded_key)(const limb64_kem_scheme *scheme, unsigned char *key,
                             const unsigned char *buf);
    limb64_kem_encapsulator *encaps;
    /* ss may overlap ct. */
    int (*decaps)(const limb64_kem_scheme *scheme, unsigned char *ss, const unsigned char *ct,
                  const unsigned char *key, limb64_f_rng_t *f_rng, void *p_rng);
    void (*wipe_stack)(void);

    /* The same with countermeasures; NULL if the set has none. */
    limb64_kem_generator *gen_key_masked;
    limb64_kem_encapsulator *encaps_masked;

    void (*write_expanded_key)(const limb64_kem_scheme *scheme, unsigned char *buf,
                               const unsigned char *key);
    bool (*public_key_is_valid)(const limb64_kem_scheme *scheme, const unsigned char *pk);
    /* Adds to a stored public key what encaps needs besides. May be NULL. */
    void (*complete_public_key)(const limb64_kem_scheme *scheme, unsigned char *key);

    /* The shared secret of gen_key and then encaps, when the random bytes are
     * 0, 1, 2 and so on; and, or NULL, that of the ciphertext with its first bit inverted. */
    const unsigned char *known_answer, *known_rejection;
};

/* X(id, whether it is built, its limb64_kem_scheme) for every parameter set. */
#define LIMB64_KEM_SCHEMES(X)                                                                      \
    X(LIMB64_KEM_XWING, LIMB64_WITH_XWING, limb64_xwing)                                           \
    X(LIMB64_KEM_MLKEM512, LIMB64_WITH_MLKEM_512, limb64_mlkem_512)                                \
    X(LIMB64_KEM_MLKEM768, LIMB64_WITH_MLKEM_768, limb64_mlkem_768)                                \
    X(LIMB64_KEM_MLKEM1024, LIMB64_WITH_MLKEM_1024, limb64_mlkem_1024)                             \
    X(LIMB64_KEM_INSECURE_SIKE_P434, LIMB64_WITH_INSECURE_SIKE_P434, limb64_insecure_sike_p434)    \
    X(LIMB64_KEM_INSECURE_SIKE_P503, LIMB64_WITH_INSECURE_SIKE_P503, limb64_insecure_sike_p503)    \
    X(LIMB64_KEM_INSECURE_SIKE_P610, LIMB64_WITH_INSECURE_SIKE_P610, limb64_insecure_sike_p610)    \
    X(LIMB64_KEM_INSECURE_SIKE_P751, LIMB64_WITH_INSECURE_SIKE_P751, limb64_insecure_sike_p751)

#define LIMB64_KEM_DECLARE(id, built, scheme) extern const limb64_kem_scheme scheme;
LIMB64_KEM_SCHEMES(LIMB64_KEM_DECLARE)

/* Finds a set. Returns 0, LIMB64_ERR_FEATURE_UNAVAILABLE or LIMB64_ERR_BAD_INPUT_DATA. */
int limb64_kem_find(const limb64_kem_scheme **scheme, limb64_kem_id id);

#endif
