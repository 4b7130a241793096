/* The calls that mask a secret, behind one signature, for tests/core/test_masks.c and the fuzzer.
 */
#ifndef LIMB64_TESTS_MASKED_CASES_H
#define LIMB64_TESTS_MASKED_CASES_H

#include <stdbool.h>
#include <string.h>

#include <limb64/limb64.h>

#include "core/strategy/build.h"

enum { SECRET_SIZE = 32 };

/* The last byte of the secret also picks the other operand, which may be infinity. */
typedef struct {
    unsigned char secret[SECRET_SIZE];
    limb64_f_rng_t *f_rng; /* for the masks, or NULL */
    void *p_rng;
    size_t draws; /* of secret_then_masks */
    unsigned char out[576];
    size_t len;
} masked_run;

typedef struct {
    const char *name;
    int (*run)(masked_run *m, int id);
    int id;
} masked_case;

#define THEN(call) (status = status ? status : (call))
#define SECRET m->secret, SECRET_SIZE
#define MASKS m->f_rng, m->p_rng
#define OUT m->out, sizeof m->out, &m->len

/* The source of a call that needs randomness anyway. Without masks it has only the secret. */
static inline int secret_then_masks(void *run, unsigned char *out, size_t len)
{
    masked_run *m = run;
    if (m->draws++ > 0)
        return m->f_rng ? m->f_rng(m->p_rng, out, len) : -1;
    if (len != SECRET_SIZE)
        return -1;
    memcpy(out, m->secret, len);
    return 0;
}

static inline int only_the_secret(void *run, unsigned char *out, size_t len)
{
    memcpy(out, ((masked_run *)run)->secret, len);
    return 0;
}

enum { BY_POINT, BY_GENERATOR, BY_TABLE };
enum { PAIRING, PREPARED, PRODUCT, POWER };

#define DEFINE_GROUP(C, G)                                                                         \
    static int G##_case(masked_run *m, int how)                                                    \
    {                                                                                              \
        static limb64_##G##_table table;                                                           \
        limb64_##C##_scalar k;                                                                     \
        limb64_##G p;                                                                              \
        int status = limb64_##C##_scalar_from_int(&k, m->secret[SECRET_SIZE - 1] % 3);             \
        THEN(limb64_##G##_mul_generator(&p, &k, NULL, NULL));                                      \
        THEN(limb64_##C##_scalar_reduce(&k, SECRET));                                              \
        if (how == BY_TABLE)                                                                       \
            THEN(limb64_##G##_table_setup(&table, &p));                                            \
        THEN(how == BY_POINT   ? limb64_##G##_mul(&p, &p, &k, MASKS)                               \
             : how == BY_TABLE ? limb64_##G##_mul_table(&p, &table, &k, MASKS)                     \
                               : limb64_##G##_mul_generator(&p, &k, MASKS));                       \
        return THEN(limb64_##G##_write(&p, OUT));                                                  \
    }

/* The product has enough pairs for the two parts of a prepared one to fall in different loops. */
#define DEFINE_PAIRING(C)                                                                          \
    static int C##_case(masked_run *m, int how)                                                    \
    {                                                                                              \
        static limb64_##C##_g2_prepared lines;                                                     \
        static limb64_##C##_product_context product;                                               \
        limb64_##C##_scalar k;                                                                     \
        limb64_##C##_g1 p;                                                                         \
        limb64_##C##_g2 q;                                                                         \
        limb64_##C##_gt e;                                                                         \
        int status = limb64_##C##_scalar_from_int(&k, m->secret[SECRET_SIZE - 1] % 3);             \
        THEN(limb64_##C##_g2_mul_generator(&q, &k, NULL, NULL));                                   \
        THEN(limb64_##C##_scalar_reduce(&k, SECRET));                                              \
        THEN(limb64_##C##_g1_mul_generator(&p, &k, NULL, NULL));                                   \
        if (how == PAIRING) {                                                                      \
            THEN(limb64_##C##_pairing(&e, &p, &q, MASKS));                                         \
        } else if (how == POWER) {                                                                 \
            THEN(limb64_##C##_pairing(&e, &p, &q, NULL, NULL));                                    \
            THEN(limb64_##C##_gt_pow(&e, &e, &k, MASKS));                                          \
        } else if (how == PREPARED) {                                                              \
            THEN(limb64_##C##_g2_prepare(&lines, &q));                                             \
            THEN(limb64_##C##_pairing_prepared(&e, &p, &lines, MASKS));                            \
        } else {                                                                                   \
            THEN(limb64_##C##_g2_prepare(&lines, &q));                                             \
            THEN(limb64_##C##_product_starts(&product));                                           \
            THEN(limb64_##C##_product_update(&product, &p, &q, MASKS));                            \
            for (int i = 0; i < 4; i++)                                                            \
                THEN(limb64_##C##_product_update_prepared(&product, &p, &lines, MASKS));           \
            THEN(limb64_##C##_product_finish(&product, &e));                                       \
        }                                                                                          \
        return THEN(limb64_##C##_gt_write(&e, OUT));                                               \
    }

#define DEFINE_0(C)
#define DEFINE_1(C) DEFINE_GROUP(C, C##_g1) DEFINE_GROUP(C, C##_g2) DEFINE_PAIRING(C)
#define DEFINE_CURVE(NAME, C) LIMB64_CAT(DEFINE_, LIMB64_FIELD_ON_##NAME)(C)
LIMB64_TOWER_FIELDS(DEFINE_CURVE)

#if LIMB64_WITH_BLS
/* Writes the public key that it generated, then a signature and a proof by a derived key that it
 * has imported again. */
static int bls_case(masked_run *m, int id)
{
    enum { PART = 96, LAST = 3 * PART };
    limb64_bls_context ctx = {0};
    int status = limb64_bls_setup(&ctx, id);
    if (m->f_rng)
        THEN(limb64_bls_set_masking(&ctx, 1));
    THEN(limb64_bls_gen_key(&ctx, secret_then_masks, m));
    THEN(limb64_bls_write_public_key(&ctx, OUT));
    THEN(limb64_bls_derive_key(&ctx, SECRET, SECRET, NULL, 0, MASKS));
    THEN(limb64_bls_write_secret_key(&ctx, m->out + PART, PART, &m->len));
    THEN(limb64_bls_read_secret_key(&ctx, m->out + PART, m->len, MASKS));
    THEN(limb64_bls_sign(&ctx, SECRET, m->out + LAST - PART, PART, &m->len, MASKS));
    return THEN(limb64_bls_pop_prove(&ctx, m->out + LAST, PART, &m->len, MASKS));
}
#endif

#if LIMB64_WITH_DH && (LIMB64_WITH_KUMMER || LIMB64_WITH_X25519)
/* Generates a key, imports it again, and has it agree with its own public key. Reading a public key
 * must keep the option. */
static int dh_case(masked_run *m, int id)
{
    static const unsigned char other[LIMB64_DH_MAX_PUBLIC_KEY_SIZE] = {77, 77};
    limb64_dh_context ctx = {0};
    int status = limb64_dh_setup(&ctx, id);
    if (m->f_rng)
        THEN(limb64_dh_set_masking(&ctx, 1));
    THEN(limb64_dh_read_public_key(&ctx, other, id == LIMB64_DH_KL2663 ? 34 : 32));
    THEN(limb64_dh_gen_key(&ctx, secret_then_masks, m));
    THEN(limb64_dh_write_public_key(&ctx, OUT));
    THEN(limb64_dh_read_secret_key(&ctx, SECRET, MASKS));
    THEN(limb64_dh_write_public_key(&ctx, m->out + 64, 64, &m->len));
    return THEN(limb64_dh_calc_secret(&ctx, m->out, m->len, m->out + 128, 64, &m->len, MASKS));
}
#endif

#if LIMB64_WITH_QDSA_SIGN
/* A hedged signature always has masks, so its stand-in for none is a fixed seed. */
static int qdsa_case(masked_run *m, int id)
{
    limb64_qdsa_context ctx = {0};
    int status = limb64_qdsa_setup(&ctx, id);
    if (m->f_rng)
        THEN(limb64_qdsa_set_masking(&ctx, 1));
    THEN(limb64_qdsa_gen_key(&ctx, secret_then_masks, m));
    THEN(limb64_qdsa_write_public_key(&ctx, m->out + 128, 64, &m->len));
    THEN(limb64_qdsa_read_secret_key(&ctx, SECRET, MASKS));
    m->draws = 0;
    limb64_f_rng_t *source = m->f_rng ? secret_then_masks : only_the_secret;
    THEN(limb64_qdsa_sign(&ctx, NULL, 0, SECRET, OUT, source, m));
    return THEN(limb64_qdsa_verify(&ctx, NULL, 0, SECRET, m->out, m->len));
}
#endif

#if LIMB64_WITH_ECC_P256 && LIMB64_WITH_DH && LIMB64_WITH_ECDSA_SIGN
/* Derives a public key, agrees with it, and signs. A hedged signature always has masks, so its
 * stand-in for none is the hedge again. */
static int p256_case(masked_run *m, int unused)
{
    enum { PART = 128, LAST = 2 * PART };
    limb64_dh_context dh = {0};
    limb64_ecdsa_context ecdsa = {0};
    int status = limb64_dh_setup(&dh, LIMB64_DH_P256);

    (void)unused;
    m->secret[0] = m->secret[0] >> 1 | !m->secret[SECRET_SIZE - 1]; /* in range */
    THEN(limb64_dh_read_secret_key(&dh, SECRET, MASKS));
    THEN(limb64_dh_write_public_key(&dh, OUT));
    THEN(limb64_dh_calc_secret(&dh, m->out, m->len, m->out + PART, PART, &m->len, MASKS));
    THEN(limb64_ecdsa_setup(&ecdsa, LIMB64_ECDSA_P256));
    THEN(limb64_ecdsa_read_secret_key_alone(&ecdsa, SECRET));
    limb64_f_rng_t *source = m->f_rng ? secret_then_masks : only_the_secret;
    return THEN(limb64_ecdsa_sign_digest(&ecdsa, SECRET, m->out + LAST, PART, &m->len, source, m));
}
#endif

#if LIMB64_WITH_EDDSA_SIGN
static int eddsa_case(masked_run *m, int id)
{
    limb64_eddsa_context ctx = {0};
    int status = limb64_eddsa_setup(&ctx, id);
    if (m->f_rng)
        THEN(limb64_eddsa_set_masking(&ctx, 1));
    THEN(limb64_eddsa_gen_key(&ctx, secret_then_masks, m));
    THEN(limb64_eddsa_write_public_key(&ctx, m->out + 128, 64, &m->len));
    THEN(limb64_eddsa_read_secret_key(&ctx, SECRET, MASKS));
    THEN(limb64_eddsa_sign(&ctx, SECRET, OUT, MASKS));
    return THEN(limb64_eddsa_verify(&ctx, SECRET, m->out, m->len));
}
#endif

#if LIMB64_WITH_JUBJUB
/* The other operand is the identity, the generator, or a point from outside the subgroup. */
static int jubjub_case(masked_run *m, int how)
{
    static const unsigned char outside[LIMB64_JUBJUB_POINT_SIZE] = {11};
    static limb64_jubjub_point_table table;
    const int which = m->secret[SECRET_SIZE - 1] % 3;
    limb64_jubjub_scalar k;
    limb64_jubjub_point p;
    int status = which == 0   ? limb64_jubjub_point_identity(&p)
                 : which == 1 ? limb64_jubjub_point_generator(&p)
                              : limb64_jubjub_point_read_on_curve(&p, outside, sizeof outside);
    THEN(limb64_jubjub_scalar_reduce(&k, SECRET));
    if (how == BY_TABLE)
        THEN(limb64_jubjub_point_table_setup(&table, &p));
    THEN(how == BY_POINT   ? limb64_jubjub_point_mul(&p, &p, &k, MASKS)
         : how == BY_TABLE ? limb64_jubjub_point_mul_table(&p, &table, &k, MASKS)
                           : limb64_jubjub_point_mul_generator(&p, &k, MASKS));
    return THEN(limb64_jubjub_point_write(&p, OUT));
}
#endif

#if LIMB64_WITH_IPE
enum { IPE_KEY, IPE_CIPHERTEXT, IPE_DECRYPTION };

/* A key or a ciphertext takes three draws of its own, which must not be zero, before its masks. */
static int constants_then_masks(void *run, unsigned char *out, size_t len)
{
    masked_run *m = run;
    if (m->draws++ >= 3)
        return m->f_rng(m->p_rng, out, len);
    memset(out, (int)m->draws, len);
    return 0;
}

/* The secret is the master key's seed. Only the step that `how` names is masked. */
static int ipe_case(masked_run *m, int how)
{
    const int64_t x[] = {3, -4}, y[] = {m->secret[0], 5};
    unsigned char memory[LIMB64_IPE_MEMORY_SIZE(2)], scratch[LIMB64_IPE_SCRATCH_SIZE(10)];
    unsigned char key[LIMB64_IPE_KEY_SIZE(2)], ct[LIMB64_IPE_CIPHERTEXT_SIZE(2)];
    limb64_ipe_context ctx = {0};
    int64_t product = 0;
    size_t len = 0;

    int status = limb64_ipe_setup(&ctx, 2, memory, sizeof memory);
    THEN(limb64_ipe_gen_master_key(&ctx, secret_then_masks, m));
    THEN(limb64_ipe_set_masking(&ctx, m->f_rng && how == IPE_KEY));
    m->draws = 0;
    THEN(limb64_ipe_gen_key(&ctx, x, 2, key, sizeof key, &len, constants_then_masks, m));
    THEN(limb64_ipe_set_masking(&ctx, m->f_rng && how == IPE_CIPHERTEXT));
    m->draws = 0;
    THEN(limb64_ipe_encrypt(&ctx, y, 2, ct, sizeof ct, &len, constants_then_masks, m));
    if (how == IPE_DECRYPTION)
        THEN(limb64_ipe_decrypt(&product, key, sizeof key, ct, sizeof ct, -20, 1000, scratch,
                                sizeof scratch, MASKS));
    if (status == 0) {
        memcpy(m->out, key, sizeof key);
        memcpy(m->out + sizeof key, ct, sizeof ct);
        memcpy(m->out + sizeof key + sizeof ct, &product, sizeof product);
        m->len = len;
    }
    return status;
}
#endif

#if LIMB64_WITH_XWING
/* Any bytes are a ciphertext, and the shared secret depends on both of the key's X25519 results. */
static int kem_case(masked_run *m, int id)
{
    static unsigned char ct[LIMB64_KEM_XWING_CIPHERTEXT_SIZE];
    static limb64_kem_context ctx;
    int status = limb64_kem_setup(&ctx, id);
    memset(ct, m->secret[SECRET_SIZE - 1], sizeof ct);
    THEN(limb64_kem_read_secret_key(&ctx, SECRET, MASKS));
    return THEN(limb64_kem_decaps(&ctx, ct, sizeof ct, OUT, MASKS));
}
#endif

#define CASE(name, id) {#name " " #id, name##_case, id},
#define GROUP_CASES(G) CASE(G, BY_POINT) CASE(G, BY_GENERATOR) CASE(G, BY_TABLE)
#define CURVE_CASES_0(C)
#define CURVE_CASES_1(C)                                                                           \
    GROUP_CASES(C##_g1)                                                                            \
    GROUP_CASES(C##_g2) CASE(C, PAIRING) CASE(C, PREPARED) CASE(C, PRODUCT) CASE(C, POWER)
#define CURVE_CASES(NAME, C) LIMB64_CAT(CURVE_CASES_, LIMB64_FIELD_ON_##NAME)(C)
#define CASE_IF_0(name, id)
#define CASE_IF_1 CASE
#define DH_CASE(NAME, name) LIMB64_CAT(CASE_IF_, LIMB64_FIELD_ON_##NAME)(dh, LIMB64_DH_##NAME)
#define QDSA_CASE(NAME, name) LIMB64_CAT(CASE_IF_, LIMB64_FIELD_ON_##NAME)(qdsa, LIMB64_QDSA_##NAME)

/* Up to a NULL name. */
/* clang-format off */
static const masked_case masked_cases[] = {
    LIMB64_TOWER_FIELDS(CURVE_CASES)
#if LIMB64_WITH_BLS_MIN_PK
    CASE(bls, LIMB64_BLS_MIN_PK_POP)
#endif
#if LIMB64_WITH_BLS_MIN_SIG
    CASE(bls, LIMB64_BLS_MIN_SIG_POP)
#endif
#if LIMB64_WITH_DH
    LIMB64_KUMMER_FIELDS(DH_CASE)
#endif
#if LIMB64_WITH_QDSA_SIGN
    LIMB64_LINE_FIELDS(QDSA_CASE)
#endif
#if LIMB64_WITH_ECC_P256 && LIMB64_WITH_DH && LIMB64_WITH_ECDSA_SIGN
    CASE(p256, 0)
#endif
#if LIMB64_WITH_EDDSA_SIGN
    CASE(eddsa, LIMB64_EDDSA_ED25519)
#endif
#if LIMB64_WITH_JUBJUB
    GROUP_CASES(jubjub)
#endif
#if LIMB64_WITH_IPE
    CASE(ipe, IPE_KEY) CASE(ipe, IPE_CIPHERTEXT) CASE(ipe, IPE_DECRYPTION)
#endif
#if LIMB64_WITH_XWING
    CASE(kem, LIMB64_KEM_XWING)
#endif
    {NULL, NULL, 0},
};
/* clang-format on */

static inline int masked_case_run(const masked_case *c, masked_run *m, const unsigned char *secret,
                                  limb64_f_rng_t *f_rng, void *p_rng)
{
    *m = (masked_run){.f_rng = f_rng, .p_rng = p_rng};
    memcpy(m->secret, secret, SECRET_SIZE);
    return c->run(m, c->id);
}

static inline bool masked_runs_agree(const masked_run *a, const masked_run *b)
{
    return a->len > 0 && a->len == b->len && memcmp(a->out, b->out, sizeof a->out) == 0;
}

#endif
