/* How the public calls of EdDSA treat their arguments. */
#include <string.h>

#include <limb64/limb64.h>

#include "tests/support/misuse.h"

typedef struct {
    int id;
    bool built;
    size_t pk_len, sk_len;
    int error_for_zeros; /* as a public key */
} curve;

static const curve ed25519 = {LIMB64_EDDSA_ED25519, LIMB64_WITH_EDDSA,
                              LIMB64_EDDSA_ED25519_PUBLIC_KEY_SIZE,
                              LIMB64_EDDSA_ED25519_SECRET_KEY_SIZE, LIMB64_ERR_INVALID_KEY};

enum { SIZE = LIMB64_EDDSA_ED25519_SIGNATURE_SIZE };
static const unsigned char zeros[SIZE];

#define SCHEME eddsa
#include "tests/support/keys_misuse.h"

MISUSE_ADAPTER(sign, limb64_eddsa_sign, PTR(0), IN(1), OUT(2), RNG(3));
MISUSE_ADAPTER(verify, limb64_eddsa_verify, PTR(0), IN(1), IN(2));

static void setup_survives_misuse(void **state)
{
    limb64_eddsa_context ctx;

    (void)state;
    eddsa_check_setup(&ed25519, 1);
    assert_int_equal(limb64_eddsa_setup_ed25519(NULL), LIMB64_ERR_BAD_INPUT_DATA);
    assert_int_equal(limb64_eddsa_setup_ed25519(&ctx),
                     ed25519.built ? 0 : LIMB64_ERR_FEATURE_UNAVAILABLE);
    MISUSE_COVERED(limb64_eddsa_setup_ed25519);
}

static void calls_survive_misuse(void **state)
{
    static const unsigned char long_message[300] = {1};
    unsigned char sig[SIZE], other[SIZE];
    eddsa_fixture f;
    size_t len = 0;

    (void)state;
    if (!LIMB64_WITH_EDDSA_SIGN)
        skip();
    eddsa_prepare(&f, &ed25519);
    eddsa_check_keys(&f, &ed25519);
    assert_int_equal(limb64_eddsa_sign(&f.key_pair, f.pk, 20, sig, SIZE, &len, NULL, NULL), 0);
    assert_int_equal(limb64_eddsa_sign(&f.key_pair, NULL, 0, other, SIZE, &len, NULL, NULL), 0);

    const misuse_argument message = {MESSAGE(f.pk, 20)};
    const misuse_argument signature = {
        INPUT(sig, len),
        .wrong = {{other, LIMB64_ERR_VERIFY_FAILED}, {zeros, LIMB64_ERR_INVALID_ENCODING}}};
    const misuse_argument read_twice = {MESSAGE(long_message, sizeof long_message)};
    const misuse_row rows[] = {
        {&sign, {eddsa_key_pair(&f), message, {OUTPUT(len)}, {OPTIONAL_RNG}}},
        {&sign, {eddsa_key_pair(&f), read_twice, {OUTPUT(len)}, {OPTIONAL_RNG}}},
        {&verify, {eddsa_public_key(&f), message, signature}},
    };
    misuse_check(rows, COUNT_OF(rows));
}

/* With the key 0, R = B and s = 1 would be a signature of anything. Each of the key's three stored
 * numbers is cleared in turn, and then all. */
static void a_cleared_key_accepts_nothing(void **state)
{
    unsigned char forged[SIZE] = {[SIZE / 2] = 1};
    eddsa_fixture f;

    (void)state;
    if (!LIMB64_WITH_EDDSA_SIGN)
        skip();
    eddsa_prepare(&f, &ed25519);
    memset(forged, 0x66, SIZE / 2);
    forged[0] = 0x58;
    for (size_t part = 0; part < 4; part++) {
        limb64_eddsa_context ctx = f.public_key;
        uint64_t *point = ctx.LIMB64_PRIVATE(key).LIMB64_PRIVATE(point);
        memset(point + 4 * (part % 3), 0, sizeof *point * (part < 3 ? 4 : 12));
        for (size_t len = 0; len < 4; len++)
            assert_int_equal(limb64_eddsa_verify(&ctx, zeros, len, forged, SIZE),
                             part == 0 ? LIMB64_ERR_VERIFY_FAILED : LIMB64_ERR_INVALID_KEY);
    }
}

DEFINE_TEST(self_test_passes, assert_int_equal(limb64_eddsa_self_test(), 0))

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(setup_survives_misuse),
        cmocka_unit_test(calls_survive_misuse),
        cmocka_unit_test(a_cleared_key_accepts_nothing),
        cmocka_unit_test(self_test_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
