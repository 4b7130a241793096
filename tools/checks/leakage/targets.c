#include "tools/checks/leakage/targets.h"

#include <stdbool.h>
#include <string.h>

#include "pairing/ipe/ipe.h"

#define THEN(call) (status = status ? status : (call))

#if LIMB64_WITH_BLS_MIN_PK || LIMB64_WITH_DH || LIMB64_WITH_QDSA_SIGN || LIMB64_WITH_EDDSA_SIGN
static const unsigned char message[32] = "A message of thirty-two bytes.";
static unsigned char output[96];
static size_t output_len;
#define OUTPUT output, sizeof output, &output_len
#endif

#if LIMB64_WITH_PAIRING_BLS12_381 || LIMB64_WITH_JUBJUB
static unsigned char big_endian[SECRET_BYTES];

static void reverse(const unsigned char secret[SECRET_BYTES])
{
    for (size_t i = 0; i < SECRET_BYTES; i++)
        big_endian[i] = secret[SECRET_BYTES - 1 - i];
}
#endif

#if LIMB64_WITH_PAIRING_BLS12_381

static limb64_bls12_381_scalar scalar;
static limb64_bls12_381_g1 p, g1_result;
static limb64_bls12_381_g2 q, g2_result;
static limb64_bls12_381_gt element, gt_result;

static int load_scalar(const unsigned char secret[SECRET_BYTES])
{
    reverse(secret);
    int status = limb64_bls12_381_scalar_read(&scalar, big_endian, sizeof big_endian);
    THEN(limb64_bls12_381_g1_generator(&p));
    return THEN(limb64_bls12_381_g2_generator(&q));
}

static int g1_mul(limb64_f_rng_t *f_rng)
{
    return limb64_bls12_381_g1_mul(&g1_result, &p, &scalar, f_rng, NULL);
}

static int g2_mul(limb64_f_rng_t *f_rng)
{
    return limb64_bls12_381_g2_mul(&g2_result, &q, &scalar, f_rng, NULL);
}

static int g1_mul_generator(limb64_f_rng_t *f_rng)
{
    return limb64_bls12_381_g1_mul_generator(&g1_result, &scalar, f_rng, NULL);
}

static int g2_mul_generator(limb64_f_rng_t *f_rng)
{
    return limb64_bls12_381_g2_mul_generator(&g2_result, &scalar, f_rng, NULL);
}

/* The secret is the point of G1. */
static int load_point(const unsigned char secret[SECRET_BYTES])
{
    int status = load_scalar(secret);
    return THEN(limb64_bls12_381_g1_mul_generator(&p, &scalar, NULL, NULL));
}

static int pairing(limb64_f_rng_t *f_rng)
{
    return limb64_bls12_381_pairing(&gt_result, &p, &q, f_rng, NULL);
}

static int load_exponent(const unsigned char secret[SECRET_BYTES])
{
    static bool has_element;
    int status = load_scalar(secret);
    if (!has_element)
        THEN(limb64_bls12_381_pairing(&element, &p, &q, NULL, NULL));
    has_element = true;
    return status;
}

static int gt_pow(limb64_f_rng_t *f_rng)
{
    return limb64_bls12_381_gt_pow(&gt_result, &element, &scalar, f_rng, NULL);
}

#endif

#if LIMB64_WITH_BLS_MIN_PK

static limb64_bls_context signer;

static int bls_import(limb64_f_rng_t *f_rng)
{
    return limb64_bls_read_secret_key(&signer, big_endian, sizeof big_endian, f_rng, NULL);
}

static int load_bls_bytes(const unsigned char secret[SECRET_BYTES])
{
    int status = load_scalar(secret);
    return THEN(limb64_bls_setup(&signer, LIMB64_BLS_MIN_PK_BASIC));
}

static int load_bls_key(const unsigned char secret[SECRET_BYTES])
{
    int status = load_bls_bytes(secret);
    return THEN(bls_import(NULL));
}

static int bls_sign(limb64_f_rng_t *f_rng)
{
    return limb64_bls_sign(&signer, message, sizeof message, OUTPUT, f_rng, NULL);
}

#endif

#if LIMB64_WITH_IPE

static fr entry;

static int load_entry(const unsigned char secret[SECRET_BYTES])
{
    memcpy(entry.w, secret, SECRET_BYTES);
    return 0;
}

/* One point of a ciphertext. Those of a key are made as by g1_mul_generator. */
static int ipe_point(limb64_f_rng_t *f_rng)
{
    static unsigned char encoded[LIMB64_BLS12_381_G2_SIZE];
    return limb64_ipe_write_g2_multiples(encoded, &entry, 1, f_rng, NULL);
}

#endif

#if LIMB64_WITH_JUBJUB

static limb64_jubjub_scalar jubjub_scalar;
static limb64_jubjub_point jubjub_base, jubjub_result;

static int load_jubjub(const unsigned char secret[SECRET_BYTES])
{
    reverse(secret);
    int status = limb64_jubjub_scalar_read(&jubjub_scalar, big_endian, sizeof big_endian);
    return THEN(limb64_jubjub_point_generator(&jubjub_base));
}

static int jubjub_mul(limb64_f_rng_t *f_rng)
{
    return limb64_jubjub_point_mul(&jubjub_result, &jubjub_base, &jubjub_scalar, f_rng, NULL);
}

static int jubjub_mul_generator(limb64_f_rng_t *f_rng)
{
    return limb64_jubjub_point_mul_generator(&jubjub_result, &jubjub_scalar, f_rng, NULL);
}

#endif

#if LIMB64_WITH_DH

static limb64_dh_context party;
static unsigned char seed[SECRET_BYTES];

static int dh_import(limb64_f_rng_t *f_rng)
{
    return limb64_dh_read_secret_key(&party, seed, sizeof seed, f_rng, NULL);
}

static int load_dh(limb64_dh_id id, const unsigned char secret[SECRET_BYTES])
{
    int status = limb64_dh_setup(&party, id);
    memcpy(seed, secret, sizeof seed);
    return THEN(dh_import(NULL));
}

static int load_x25519(const unsigned char secret[SECRET_BYTES])
{
    return load_dh(LIMB64_DH_X25519, secret);
}

static int load_kl2519(const unsigned char secret[SECRET_BYTES])
{
    return load_dh(LIMB64_DH_KL2519, secret);
}

static int load_p256(const unsigned char secret[SECRET_BYTES])
{
    int status = limb64_dh_setup(&party, LIMB64_DH_P256);
    for (size_t i = 0; i < SECRET_BYTES; i++)
        seed[i] = secret[SECRET_BYTES - 1 - i];
    return THEN(limb64_dh_read_secret_key_alone(&party, seed, sizeof seed));
}

/* The peer's key is compressed, with x = 5. */
static int p256_secret(limb64_f_rng_t *f_rng)
{
    static const unsigned char peer[LIMB64_DH_P256_COMPRESSED_KEY_SIZE] = {2, [32] = 5};
    return limb64_dh_calc_secret(&party, peer, sizeof peer, OUTPUT, f_rng, NULL);
}

/* The message ends in zeros, which makes it a public key on either curve. */
static int dh_secret(limb64_f_rng_t *f_rng)
{
    return limb64_dh_calc_secret(&party, message, sizeof message, OUTPUT, f_rng, NULL);
}

#endif

#if LIMB64_WITH_QDSA_SIGN

static limb64_qdsa_context qdsa;

static int load_qdsa(const unsigned char secret[SECRET_BYTES])
{
    int status = limb64_qdsa_setup(&qdsa, LIMB64_QDSA_KL2519);
    return THEN(limb64_qdsa_read_secret_key(&qdsa, secret, SECRET_BYTES, NULL, NULL));
}

static int qdsa_sign(limb64_f_rng_t *f_rng)
{
    return limb64_qdsa_sign(&qdsa, NULL, 0, message, sizeof message, OUTPUT, f_rng, NULL);
}

#endif

#if LIMB64_WITH_EDDSA_SIGN

static limb64_eddsa_context eddsa;

static int load_eddsa(const unsigned char secret[SECRET_BYTES])
{
    int status = limb64_eddsa_setup(&eddsa, LIMB64_EDDSA_ED25519);
    return THEN(limb64_eddsa_read_secret_key(&eddsa, secret, SECRET_BYTES, NULL, NULL));
}

static int eddsa_sign(limb64_f_rng_t *f_rng)
{
    return limb64_eddsa_sign(&eddsa, message, sizeof message, OUTPUT, f_rng, NULL);
}

#endif

const leakage_target *leakage_target_find(const char *name)
{
    static const leakage_target targets[] = {
#if LIMB64_WITH_PAIRING_BLS12_381
        {"g1-mul", load_scalar, g1_mul},
        {"g2-mul", load_scalar, g2_mul},
        {"g1-mul-generator", load_scalar, g1_mul_generator},
        {"g2-mul-generator", load_scalar, g2_mul_generator},
        {"pairing", load_point, pairing},
        {"gt-pow", load_exponent, gt_pow},
#endif
#if LIMB64_WITH_BLS_MIN_PK
        {"bls-import", load_bls_bytes, bls_import},
        {"bls-sign", load_bls_key, bls_sign},
#endif
#if LIMB64_WITH_IPE
        {"ipe-point", load_entry, ipe_point},
#endif
#if LIMB64_WITH_JUBJUB
        {"jubjub-mul", load_jubjub, jubjub_mul},
        {"jubjub-mul-generator", load_jubjub, jubjub_mul_generator},
#endif
#if LIMB64_WITH_DH
        {"x25519-secret", load_x25519, dh_secret},
        {"x25519-import", load_x25519, dh_import},
        {"p256-secret", load_p256, p256_secret},
        {"p256-import", load_p256, dh_import},
        {"kl2519-secret", load_kl2519, dh_secret},
#endif
#if LIMB64_WITH_QDSA_SIGN
        {"qdsa-sign", load_qdsa, qdsa_sign},
#endif
#if LIMB64_WITH_EDDSA_SIGN
        {"eddsa-sign", load_eddsa, eddsa_sign},
#endif
        {NULL, NULL, NULL},
    };
    for (const leakage_target *t = targets; t->name; t++)
        if (strcmp(t->name, name) == 0)
            return t;
    return NULL;
}
