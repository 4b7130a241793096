/* What the BLS calls for one signer and for many share. Both sizes are one copy of the code: they
 * differ in which group holds the keys. */
#ifndef LIMB64_PAIRING_BLS_H
#define LIMB64_PAIRING_BLS_H

#include <limb64/limb64.h>

#include "core/call.h"
#include "pairing/hash/hash.h"

#define SUITE LIMB64_PRIVATE(suite)
#define ID LIMB64_PRIVATE(id)
#define TAG LIMB64_PRIVATE(tag)
#define TAG_LEN LIMB64_PRIVATE(tag_len)

typedef struct limb64_bls_suite bls_suite;

/* An identifier's last hexadecimal digit is its scheme, and the one before the keys' group. */
enum { BLS_BASIC = 1, BLS_AUG, BLS_POP };

static inline int bls_scheme(const bls_suite *suite)
{
    return suite->ID & 15;
}

/* For an identifier that is built. It is a constant if only one size is. */
static inline size_t bls_key_degree(limb64_bls_id id)
{
    return !LIMB64_WITH_BLS_MIN_SIG || (LIMB64_WITH_BLS_MIN_PK && (id >> 4 & 15) == G1) ? G1 : G2;
}

/* One call's view of a suite, under one strategy. */
typedef struct {
    const bls_suite *suite;
    group keys, signatures;
    limb64_f_rng_t *f_rng; /* for masks, or NULL. Only a call with a secret key sets these two. */
    void *p_rng;
} bls_call;

typedef struct {
    const unsigned char *bytes;
    size_t len;
} bls_message;

/* The arguments of one pairing. */
typedef struct {
    limb64_bls12_381_g1 p;
    limb64_bls12_381_g2 q;
} bls_pair;

/* Sets the identifier and the tag, with the errors of limb64_bls_setup and limb64_bls_set_tag. If
 * it fails, it changes nothing. */
int limb64_bls_suite_set(bls_suite *suite, limb64_bls_id id, const unsigned char *tag, size_t len);

/* Returns 0 or LIMB64_ERR_NOT_SET_UP. */
int limb64_bls_call_init(bls_call *call, const bls_suite *suite);

/* The draft's KeyValidate, with the errors of limb64_bls_read_public_key. The key is normalised. */
int limb64_bls_decode_key(const bls_call *call, point *key, const unsigned char *buf, size_t len);

/* r = the point that `key` signs for this message. A NULL `message` stands for the key's proof of
 * possession. r may be the key. */
void limb64_bls_message_point(const bls_call *call, point *r, const point *key,
                              const bls_message *message);

/* The pair of a point in the keys' group and one in the signatures'. A NULL `key` stands for minus
 * the generator. */
void limb64_bls_make_pair(const bls_call *call, bls_pair *r, const point *key, const point *other);

/* The draft's CoreVerify for a valid key, in two steps so that no point need stay on the stack
 * during the pairing. The first decodes the signature and makes two pairs; `message` is as above.
 * It leaves the subgroup check of a signature in G2 to the second, which returns 0,
 * LIMB64_ERR_NOT_IN_SUBGROUP or LIMB64_ERR_VERIFY_FAILED. */
int limb64_bls_equation(const bls_call *call, bls_pair *pairs, const point *key,
                        const bls_message *message, const unsigned char *sig, size_t sig_len);
int limb64_bls_check(const bls_call *call, const bls_pair *pairs);

#endif
