/* Keys and signatures of Ed25519. An accepted key is written back as it was read, no signature
 * verifies but the signer's own, and any seed signs any message. */
#include "tests/fuzz/fuzz.h"

enum { KEY = LIMB64_EDDSA_ED25519_PUBLIC_KEY_SIZE, SEED = LIMB64_EDDSA_ED25519_SECRET_KEY_SIZE };
enum { SIGNATURE = LIMB64_EDDSA_ED25519_SIGNATURE_SIZE };
enum { AS_KEY, AS_SIGNATURE, AS_SEED_AND_MESSAGE, KINDS };

static limb64_eddsa_context signer;
static unsigned char key[KEY], signature[SIGNATURE];

static bool prepare(void)
{
    static size_t len;

    if (len == 0 && LIMB64_WITH_EDDSA_SIGN) {
        FUZZ_REQUIRE(limb64_eddsa_setup(&signer, LIMB64_EDDSA_ED25519) == 0);
        FUZZ_REQUIRE(limb64_eddsa_gen_key(&signer, fuzz_rng, NULL) == 0);
        FUZZ_REQUIRE(limb64_eddsa_write_public_key(&signer, key, KEY, &len) == 0);
        FUZZ_REQUIRE(limb64_eddsa_sign(&signer, NULL, 0, signature, SIGNATURE, &len, NULL, NULL) ==
                     0);
    }
    return len != 0;
}

static void try_key(const unsigned char *data, size_t size)
{
    limb64_eddsa_context ctx = signer;
    const bool genuine = size == KEY && memcmp(data, key, KEY) == 0;
    const int error = limb64_eddsa_read_public_key(&ctx, data, size);
    unsigned char out[KEY];
    size_t len = 0;

    FUZZ_REQUIRE((error == LIMB64_ERR_INVALID_LENGTH) == (size != KEY) && !(error && genuine));
    FUZZ_REQUIRE(limb64_eddsa_write_public_key(&ctx, out, KEY, &len) == 0);
    FUZZ_REQUIRE(memcmp(out, error ? key : data, KEY) == 0);
    FUZZ_REQUIRE(error || limb64_eddsa_verify(&ctx, NULL, 0, signature, SIGNATURE) ==
                              (genuine ? 0 : LIMB64_ERR_VERIFY_FAILED));
}

static void try_signature(const unsigned char *data, size_t size)
{
    const int error = limb64_eddsa_verify(&signer, NULL, 0, data, size);

    FUZZ_REQUIRE((error == LIMB64_ERR_INVALID_LENGTH) == (size != SIGNATURE));
    FUZZ_REQUIRE((error == 0) == (size == SIGNATURE && memcmp(data, signature, size) == 0));
}

/* A key that is derived must equal the same key once it is decoded. */
static void try_signing(const unsigned char *seed, const unsigned char *msg, size_t msg_len)
{
    limb64_eddsa_context ctx = signer;
    unsigned char pk[KEY], sig[SIGNATURE];
    size_t len = 0;

    FUZZ_REQUIRE(limb64_eddsa_read_secret_key(&ctx, seed, SEED, NULL, NULL) == 0);
    FUZZ_REQUIRE(limb64_eddsa_write_public_key(&ctx, pk, KEY, &len) == 0);
    FUZZ_REQUIRE(limb64_eddsa_sign(&ctx, msg, msg_len, sig, SIGNATURE, &len, fuzz_rng, NULL) == 0);
    FUZZ_REQUIRE(limb64_eddsa_verify(&ctx, msg, msg_len, sig, len) == 0);
    FUZZ_REQUIRE(limb64_eddsa_read_public_key(&ctx, pk, KEY) == 0);
    FUZZ_REQUIRE(limb64_eddsa_verify(&ctx, msg, msg_len, sig, len) == 0);
}

void fuzz_one(unsigned choice, const unsigned char *data, size_t size)
{
    if (!prepare())
        return;
    if (choice % KINDS == AS_KEY)
        try_key(data, size);
    else if (choice % KINDS == AS_SIGNATURE)
        try_signature(data, size);
    else if (size >= SEED)
        try_signing(data, data + SEED, size - SEED);
}

void fuzz_seeds(void)
{
    static const unsigned char long_enough_to_be_read_twice[SEED + 300];

    if (!prepare())
        return;
    fuzz_seed(AS_KEY, key, KEY);
    fuzz_seed(AS_SIGNATURE, signature, SIGNATURE);
    fuzz_seed(AS_SEED_AND_MESSAGE, signature, SIGNATURE);
    fuzz_seed(AS_SEED_AND_MESSAGE, long_enough_to_be_read_twice,
              sizeof long_enough_to_be_read_twice);
}
