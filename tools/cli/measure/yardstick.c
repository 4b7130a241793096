#include "tools/cli/measure/yardstick.h"

#if LIMB64_HAVE_MBEDTLS

#include <stdlib.h>
#include <string.h>

#include <mbedtls/ecdh.h>
#include <mbedtls/ecdsa.h>
#include <mbedtls/rsa.h>
#include <mbedtls/version.h>

#include "tools/cli/io/text.h"
#include "tools/workloads/random.h"

/* Each step returns 0 or an error, and the first error ends its function. */
#define TRY(step)                                                                                  \
    do {                                                                                           \
        if ((step) != 0)                                                                           \
            return false;                                                                          \
    } while (0)

typedef struct {
    const char *workload;
    mbedtls_ecp_group_id curve;
    bool (*load)(yardstick *y); /* the key that outlasts an operation; it may be NULL */
    bool (*run)(yardstick *y);
} operation;

/* The workloads' keys are made up and public, so nothing here is wiped. */
struct yardstick {
    const operation *does;
    workload_state ours;
    uint64_t seed; /* for blinding */
    mbedtls_ecp_group group;
    mbedtls_ecp_point point;
    mbedtls_mpi secret, modulus, montgomery_square, a, b;
};

static const unsigned char digest[WORKLOAD_MESSAGE_SIZE] = WORKLOAD_MESSAGE;

static bool is_x25519(const yardstick *y)
{
    return y->does->curve == MBEDTLS_ECP_DP_CURVE25519;
}

static bool equals(const yardstick *y, const mbedtls_mpi *x, const unsigned char *ours, size_t len)
{
    unsigned char bytes[WORKLOAD_MAX_RESULT];
    TRY((is_x25519(y) ? mbedtls_mpi_write_binary_le : mbedtls_mpi_write_binary)(x, bytes, len));
    return memcmp(bytes, ours, len) == 0;
}

#if LIMB64_WITH_DH

static bool load_dh_key(yardstick *y)
{
    unsigned char key[sizeof y->ours.key_pair.key];
    size_t len = 0;
    TRY(limb64_dh_write_secret_key(&y->ours.key_pair.context.dh, key, sizeof key, &len));
    if (!is_x25519(y))
        return mbedtls_mpi_read_binary(&y->secret, key, len) == 0;
    key[0] &= 0xf8; /* as in RFC 7748, section 5 */
    key[31] = (unsigned char)((key[31] & 0x7f) | 0x40);
    return mbedtls_mpi_read_binary_le(&y->secret, key, len) == 0;
}

static bool agree(yardstick *y)
{
    const workload_key_pair_state *s = &y->ours.key_pair;
    TRY(mbedtls_ecp_point_read_binary(&y->group, &y->point, s->in, s->in_len));
    TRY(mbedtls_ecdh_compute_shared(&y->group, &y->a, &y->point, &y->secret, workload_rng,
                                    &y->seed));
    return equals(y, &y->a, s->out, s->out_len);
}

#endif
#if LIMB64_WITH_ECDSA_SIGN && defined(MBEDTLS_ECDSA_DETERMINISTIC)

static bool load_ecdsa_key(yardstick *y)
{
    unsigned char key[sizeof y->ours.key_pair.key];
    size_t len = 0;
    TRY(limb64_ecdsa_write_secret_key(&y->ours.key_pair.context.ecdsa, key, sizeof key, &len));
    return mbedtls_mpi_read_binary(&y->secret, key, len) == 0;
}

/* Both take the nonce of RFC 6979, so the signatures are equal. */
static bool sign(yardstick *y)
{
    const workload_key_pair_state *s = &y->ours.key_pair;
    const size_t half = s->out_len / 2;
    TRY(mbedtls_ecdsa_sign_det_ext(&y->group, &y->a, &y->b, &y->secret, digest, sizeof digest,
                                   MBEDTLS_MD_SHA256, workload_rng, &y->seed));
    return equals(y, &y->a, s->out, half) && equals(y, &y->b, s->out + half, half);
}

#endif

static bool verify(yardstick *y)
{
    const workload_key_pair_state *s = &y->ours.key_pair;
    const size_t half = s->in_len / 2;
    TRY(mbedtls_ecp_point_read_binary(&y->group, &y->point, s->key, s->key_len));
    TRY(mbedtls_mpi_read_binary(&y->a, s->in, half));
    TRY(mbedtls_mpi_read_binary(&y->b, s->in + half, half));
    return mbedtls_ecdsa_verify(&y->group, digest, sizeof digest, &y->point, &y->a, &y->b) == 0;
}

/* RSA's base is below its modulus, and the workload's need not be. */
static bool load_power(yardstick *y)
{
    workload_mod_state *s = &y->ours.mod;
    TRY(mbedtls_mpi_read_binary(&y->secret, s->exponent, s->exponent_len));
    TRY(mbedtls_mpi_read_binary(&y->modulus, s->modulus, s->len));
    TRY(mbedtls_mpi_read_binary(&y->a, s->base, s->base_len));
    TRY(mbedtls_mpi_mod_mpi(&y->b, &y->a, &y->modulus));
    return mbedtls_mpi_write_binary(&y->b, s->base, s->len) == 0;
}

static bool secret_power(yardstick *y)
{
    TRY(mbedtls_mpi_exp_mod(&y->a, &y->b, &y->secret, &y->modulus, &y->montgomery_square));
    return equals(y, &y->a, y->ours.mod.out, y->ours.mod.len);
}

/* A certificate's key is used once, so both libraries start from its bytes. From version 3.6 on,
 * Mbed TLS has its fast power for a public exponent behind this call alone. */
static bool public_power(yardstick *y)
{
    const workload_mod_state *s = &y->ours.mod;
    unsigned char out[sizeof s->out];
    mbedtls_rsa_context rsa;
#if MBEDTLS_VERSION_MAJOR < 3
    mbedtls_rsa_init(&rsa, MBEDTLS_RSA_PKCS_V15, 0);
#else
    mbedtls_rsa_init(&rsa);
#endif
    const bool done = mbedtls_rsa_import_raw(&rsa, s->modulus, s->len, NULL, 0, NULL, 0, NULL, 0,
                                             s->exponent, s->exponent_len) == 0 &&
                      mbedtls_rsa_complete(&rsa) == 0 &&
                      mbedtls_rsa_public(&rsa, s->base, out) == 0;
    mbedtls_rsa_free(&rsa);
    return done && memcmp(out, s->out, s->len) == 0;
}

static const operation operations[] = {
#if LIMB64_WITH_DH
    {"x25519/dh-secret", MBEDTLS_ECP_DP_CURVE25519, load_dh_key, agree},
    {"p256/dh-secret", MBEDTLS_ECP_DP_SECP256R1, load_dh_key, agree},
    {"p384/dh-secret", MBEDTLS_ECP_DP_SECP384R1, load_dh_key, agree},
#endif
#if LIMB64_WITH_ECDSA_SIGN && defined(MBEDTLS_ECDSA_DETERMINISTIC)
    {"p256/ecdsa-sign", MBEDTLS_ECP_DP_SECP256R1, load_ecdsa_key, sign},
#endif
    {"p256/ecdsa-verify", MBEDTLS_ECP_DP_SECP256R1, NULL, verify},
    {"p384/ecdsa-verify", MBEDTLS_ECP_DP_SECP384R1, NULL, verify},
    {"modular/mod-exp-1024", MBEDTLS_ECP_DP_NONE, load_power, secret_power},
    {"modular/mod-exp-public-2048", MBEDTLS_ECP_DP_NONE, load_power, public_power},
};

const char *yardstick_version(void)
{
    return MBEDTLS_VERSION_STRING;
}

yardstick *yardstick_open(const workload *w, const workload_state *state)
{
    const operation *does = operations;
    while (strcmp(does->workload, w->name) != 0)
        if (++does == operations + COUNT_OF(operations))
            return NULL;

    yardstick *y = allocate(1, sizeof *y);
    mbedtls_mpi *const numbers[] = {&y->secret, &y->modulus, &y->montgomery_square, &y->a, &y->b};
    y->does = does;
    y->ours = *state;
    mbedtls_ecp_group_init(&y->group);
    mbedtls_ecp_point_init(&y->point);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        mbedtls_mpi_init(numbers[i]);
    if ((does->curve == MBEDTLS_ECP_DP_NONE ||
         mbedtls_ecp_group_load(&y->group, does->curve) == 0) &&
        (does->load == NULL || does->load(y)))
        return y;
    yardstick_close(y);
    return NULL;
}

bool yardstick_run(yardstick *y)
{
    return y->does->run(y);
}

void yardstick_close(yardstick *y)
{
    if (y == NULL)
        return;
    mbedtls_mpi *const numbers[] = {&y->secret, &y->modulus, &y->montgomery_square, &y->a, &y->b};
    mbedtls_ecp_group_free(&y->group);
    mbedtls_ecp_point_free(&y->point);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        mbedtls_mpi_free(numbers[i]);
    free(y);
}

#else

const char *yardstick_version(void)
{
    return "";
}

yardstick *yardstick_open(const workload *w, const workload_state *state)
{
    (void)w, (void)state;
    return NULL;
}

bool yardstick_run(yardstick *y)
{
    (void)y;
    return false;
}

void yardstick_close(yardstick *y)
{
    (void)y;
}

#endif
