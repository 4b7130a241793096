/* What the public calls of Diffie-Hellman and qDSA need from a curve, and what the two share. */
#ifndef LIMB64_KUMMER_SCHEME_H
#define LIMB64_KUMMER_SCHEME_H

#include <stdbool.h>

#include <limb64/dh.h>
#include <limb64/error.h>
#include <limb64/qdsa.h>

#include "core/build.h"
#include "core/masks.h"
#include "core/shake.h"

/* The members of limb64_kummer_keys. */
#define ID LIMB64_PRIVATE(id)
#define HOLDS LIMB64_PRIVATE(holds)
#define SEED LIMB64_PRIVATE(seed)
#define SCALAR LIMB64_PRIVATE(scalar)
#define NONCE_KEY LIMB64_PRIVATE(nonce_key)
#define PUBLIC_KEY LIMB64_PRIVATE(public_key)
#define MASKING LIMB64_PRIVATE(masking)

typedef enum { HOLDS_NOTHING, HOLDS_PUBLIC_KEY, HOLDS_KEY_PAIR } limb64_kummer_holding;

/* The functions of a scheme leave secrets on the stack, for their caller to wipe. A `mask` is NULL,
 * or MASK_BYTES random bytes for random coordinates. */
typedef struct {
    size_t public_key_size;
    /* Fills in the rest from the seed. NULL if that is not built. */
    void (*expand)(limb64_kummer_keys *keys, const unsigned char *mask);
    bool (*accepts)(const unsigned char *public_key);
} limb64_key_scheme;

typedef struct {
    limb64_key_scheme key;
    /* Fails, and writes nothing, if the peer's key is refused. */
    bool (*agree)(unsigned char *secret, const limb64_kummer_keys *keys, const unsigned char *peer,
                  const unsigned char *mask);
} limb64_dh_scheme;

typedef struct {
    const unsigned char *context, *bytes;
    size_t context_len, len;
    bool is_digest;
} limb64_qdsa_message;

#define LIMB64_QDSA_HEDGE_SIZE 32

/* What a signature draws, in this order. */
typedef struct {
    unsigned char hedge[LIMB64_QDSA_HEDGE_SIZE];
    unsigned char mask[MASK_BYTES];
    unsigned char share[2 * MASK_BYTES]; /* of the key */
} limb64_qdsa_random;

typedef struct {
    limb64_key_scheme key;
    size_t signature_size;
    /* `random` may be NULL. */
    void (*sign)(unsigned char *signature, const limb64_kummer_keys *keys,
                 const limb64_qdsa_message *m, const limb64_qdsa_random *random);
    int (*verify)(const unsigned char *signature, const limb64_kummer_keys *keys,
                  const limb64_qdsa_message *m);
} limb64_qdsa_scheme;

/* The answers of the self-tests, for the secret key 0, 1, ..., 31: what it agrees on with itself;
 * and its public key, with its signature of the empty message. */
typedef struct {
    const unsigned char *public_key, *signature;
} limb64_qdsa_answer;

#define LIMB64_DECLARE_DH(NAME, name)                                                              \
    extern const limb64_dh_scheme limb64_##name##_dh;                                              \
    extern const unsigned char *const limb64_##name##_dh_answer;
#define LIMB64_DECLARE_QDSA(NAME, name)                                                            \
    extern const limb64_qdsa_scheme limb64_##name##_qdsa;                                          \
    extern const limb64_qdsa_answer limb64_##name##_qdsa_answer;
LIMB64_KUMMER_FIELDS(LIMB64_DECLARE_DH)
LIMB64_LINE_FIELDS(LIMB64_DECLARE_QDSA)

/* &object if both switches are 1, and else NULL. */
#define LIMB64_ADDRESS_IF(a, b, object) LIMB64_CAT3(LIMB64_ADDRESS_, a, b)(object)
#define LIMB64_ADDRESS_00(object) NULL
#define LIMB64_ADDRESS_01(object) NULL
#define LIMB64_ADDRESS_10(object) NULL
#define LIMB64_ADDRESS_11(object) &(object)

/* Clears the stack that a function of a scheme has used. Call it from the same function. */
void limb64_kummer_wipe_stack(void);

/* The public calls on keys, with their checks and errors. `keys` is NULL for a NULL context, and
 * `scheme` for one that is not set up. `pointers_given` says that no other argument is NULL. */
static inline int limb64_keys_check(const limb64_key_scheme *scheme, const limb64_kummer_keys *keys,
                                    limb64_kummer_holding needs, bool pointers_given)
{
    if (!keys || !pointers_given)
        return LIMB64_ERR_BAD_INPUT_DATA;
    if (!scheme)
        return LIMB64_ERR_NOT_SET_UP;
    return keys->HOLDS >= (int)needs ? 0 : LIMB64_ERR_NO_KEY;
}

int limb64_keys_setup(const limb64_key_scheme *scheme, limb64_kummer_keys *keys, int id,
                      bool known);
int limb64_keys_set_masking(const limb64_key_scheme *scheme, limb64_kummer_keys *keys, int enabled);
int limb64_keys_generate(const limb64_key_scheme *scheme, limb64_kummer_keys *keys,
                         limb64_f_rng_t *f_rng, void *p_rng);
int limb64_keys_read_secret(const limb64_key_scheme *scheme, limb64_kummer_keys *keys,
                            const unsigned char *buf, size_t len, limb64_f_rng_t *f_rng,
                            void *p_rng);
int limb64_keys_read_public(const limb64_key_scheme *scheme, limb64_kummer_keys *keys,
                            const unsigned char *buf, size_t len);
int limb64_keys_write(const limb64_key_scheme *scheme, const limb64_kummer_keys *keys,
                      limb64_kummer_holding which, unsigned char *buf, size_t size, size_t *olen);

#endif
