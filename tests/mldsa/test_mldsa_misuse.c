/* How the public ML-DSA calls treat their arguments. */
#include <string.h>

#include "mldsa/mldsa.h"
#include "tests/support/misuse.h"

/* A context in each state, and what they exchange. */
static struct {
    limb64_mldsa_context empty, keyless, public_key, key_pair;
    unsigned char pk[LIMB64_MLDSA_MAX_PUBLIC_KEY_SIZE], seed[LIMB64_MLDSA_MAX_SECRET_KEY_SIZE];
    unsigned char expanded[LIMB64_MLDSA_MAX_EXPANDED_KEY_SIZE];
    unsigned char sig[LIMB64_MLDSA_MAX_SIGNATURE_SIZE];
    size_t pk_len, seed_len, expanded_len, sig_len;
} f;

static const unsigned char context[LIMB64_MLDSA_MAX_CONTEXT_SIZE + 1] = "context";
static const unsigned char message[] = "message";

#define INTO(name) f.name, sizeof f.name, &f.name##_len

static void prepare(limb64_mldsa_id id)
{
    uint64_t seed = 3;

    memset(&f, 0, sizeof f);
    if (!LIMB64_WITH_MLDSA_SIGN || limb64_mldsa_setup(&f.keyless, id) != 0)
        skip();
    f.public_key = f.key_pair = f.keyless;
    assert_int_equal(limb64_mldsa_gen_key(&f.key_pair, test_rng, &seed), 0);
    assert_int_equal(limb64_mldsa_write_secret_key(&f.key_pair, INTO(seed)), 0);
    assert_int_equal(limb64_mldsa_write_expanded_key(&f.key_pair, INTO(expanded)), 0);
    assert_int_equal(limb64_mldsa_write_public_key(&f.key_pair, INTO(pk)), 0);
    assert_int_equal(limb64_mldsa_read_public_key(&f.public_key, f.pk, f.pk_len), 0);
    assert_int_equal(limb64_mldsa_sign(&f.key_pair, context, 7, message, 7, INTO(sig), NULL, NULL),
                     0);
}

MISUSE_ADAPTER(gen_key, limb64_mldsa_gen_key, PTR(0), RNG(1));
MISUSE_ADAPTER(read_secret_key, limb64_mldsa_read_secret_key, PTR(0), IN(1), RNG(2));
MISUSE_ADAPTER(read_public_key, limb64_mldsa_read_public_key, PTR(0), IN(1));
MISUSE_ADAPTER(write_secret_key, limb64_mldsa_write_secret_key, PTR(0), OUT(1));
MISUSE_ADAPTER(write_expanded_key, limb64_mldsa_write_expanded_key, PTR(0), OUT(1));
MISUSE_ADAPTER(write_public_key, limb64_mldsa_write_public_key, PTR(0), OUT(1));
MISUSE_ADAPTER(sign, limb64_mldsa_sign, PTR(0), IN(1), IN(2), OUT(3), RNG(4));
MISUSE_ADAPTER(verify, limb64_mldsa_verify, PTR(0), IN(1), IN(2), IN(3));

static void table(limb64_mldsa_id id)
{
    unsigned char bad_key[sizeof f.expanded], bad_sig[sizeof f.sig], bad_hints[sizeof f.sig];

    prepare(id);
    memcpy(bad_key, f.expanded, sizeof bad_key);
    bad_key[0] ^= 1;
    memcpy(bad_sig, f.sig, sizeof bad_sig);
    bad_sig[0] ^= 1;
    memset(bad_hints, 0xff, sizeof bad_hints);

    /* A failed call must keep the key that the context had, so each starts with one. */
    const misuse_argument any = {OBJECT(&f.key_pair), .wrong = {{&f.empty, LIMB64_ERR_NOT_SET_UP}}};
    const misuse_argument public_key = {
        OBJECT(&f.public_key),
        .wrong = {{&f.empty, LIMB64_ERR_NOT_SET_UP}, {&f.keyless, LIMB64_ERR_NO_KEY}}};
    const misuse_argument key_pair = {OBJECT(&f.key_pair),
                                      .wrong = {{&f.empty, LIMB64_ERR_NOT_SET_UP},
                                                {&f.keyless, LIMB64_ERR_NO_KEY},
                                                {&f.public_key, LIMB64_ERR_NO_KEY}}};
    const misuse_argument expanded = {INPUT(f.expanded, f.expanded_len),
                                      .wrong = {{bad_key, LIMB64_ERR_INVALID_KEY}}};
    const misuse_argument sig = {
        INPUT(f.sig, f.sig_len),
        .wrong = {{bad_sig, LIMB64_ERR_VERIFY_FAILED}, {bad_hints, LIMB64_ERR_INVALID_ENCODING}}};
    const misuse_argument purpose = {MESSAGE(context, 7)}, text = {MESSAGE(message, 7)};
    const misuse_row rows[] = {
        {&gen_key, {any, {NEEDED_RNG}}},
        {&read_secret_key, {any, {INPUT(f.seed, f.seed_len)}, {OPTIONAL_RNG}}},
        {&read_secret_key, {any, expanded, {OPTIONAL_RNG}}},
        {&read_public_key, {any, {INPUT(f.pk, f.pk_len)}}},
        {&write_secret_key, {key_pair, {OUTPUT(f.seed_len)}}},
        {&write_expanded_key, {key_pair, {OUTPUT(f.expanded_len)}}},
        {&write_public_key, {public_key, {OUTPUT(f.pk_len)}}},
        {&sign, {key_pair, purpose, text, {OUTPUT(f.sig_len)}, {OPTIONAL_RNG}}},
        {&verify, {public_key, purpose, text, sig}},
    };
    misuse_check(rows, COUNT_OF(rows));

    /* Each way to drop a secret key leaves the context as if it had never held one. */
    limb64_mldsa_context ctx = f.key_pair;
    assert_int_equal(limb64_mldsa_setup(&ctx, id), 0);
    assert_memory_equal(&ctx, &f.keyless, sizeof ctx);
    ctx = f.key_pair;
    assert_int_equal(limb64_mldsa_read_public_key(&ctx, f.pk, f.pk_len), 0);
    assert_memory_equal(&ctx, &f.public_key, sizeof ctx);
    MISUSE_CHECK_INIT_AND_FREE(limb64_mldsa_context, limb64_mldsa_init, limb64_mldsa_free,
                               &f.key_pair);

    for (size_t len = sizeof context - 1; len <= sizeof context; len++) {
        const int error = len == sizeof context ? LIMB64_ERR_INVALID_LENGTH : 0;
        size_t olen = 1;
        assert_int_equal(limb64_mldsa_sign(&f.key_pair, context, len, NULL, 0, f.sig, sizeof f.sig,
                                           &olen, NULL, NULL),
                         error);
        assert_int_equal(olen, error ? 0 : f.sig_len);
        assert_int_equal(limb64_mldsa_verify(&ctx, context, len, NULL, 0, f.sig, f.sig_len), error);
    }
}

DEFINE_TEST(table_44, table(LIMB64_MLDSA_44))
DEFINE_TEST(table_65, table(LIMB64_MLDSA_65))
DEFINE_TEST(table_87, table(LIMB64_MLDSA_87))

/* No candidate can pass with this t0. The call must end, and write nothing. */
static void a_damaged_context_fails(void **state)
{
    limb64_mldsa_secret *key = (limb64_mldsa_secret *)f.key_pair.LIMB64_PRIVATE(key);
    (void)state;

    if (!test_is_full() && LIMB64_TARGET_AARCH64)
        skip();
    prepare(LIMB64_MLDSA_44);
    for (size_t i = 0; i < MLDSA_N; i++)
        key->rows[0].t0[i] = key->rows[1].t0[i] = (int16_t)(i * i % 3 ? 16000 : -16000);
    memset(f.sig, 0, sizeof f.sig);
    assert_int_equal(limb64_mldsa_sign(&f.key_pair, NULL, 0, NULL, 0, INTO(sig), NULL, NULL),
                     LIMB64_ERR_INVALID_KEY);
    assert_true(f.sig_len == 0 && misuse_is_zero(f.sig, sizeof f.sig));
}

static void setup_takes_the_sets_that_are_built(void **state)
{
    const int unknown[] = {0, -1, LIMB64_MLDSA_44 - 1, LIMB64_MLDSA_87 + 1, INT32_MAX, INT32_MIN};
    const bool built[] = {LIMB64_WITH_MLDSA_44, LIMB64_WITH_MLDSA_65, LIMB64_WITH_MLDSA_87};
    (void)state;

    for (int i = 0; i < 3; i++) {
        assert_int_equal(limb64_mldsa_setup(NULL, LIMB64_MLDSA_44 + i), LIMB64_ERR_BAD_INPUT_DATA);
        assert_int_equal(limb64_mldsa_setup(&f.keyless, LIMB64_MLDSA_44 + i),
                         built[i] ? 0 : LIMB64_ERR_FEATURE_UNAVAILABLE);
    }
    const limb64_mldsa_context before = f.keyless;
    for (size_t i = 0; i < COUNT_OF(unknown); i++) {
        assert_int_equal(limb64_mldsa_setup(&f.keyless, unknown[i]), LIMB64_ERR_BAD_INPUT_DATA);
        assert_memory_equal(&f.keyless, &before, sizeof before);
    }
    MISUSE_COVERED(limb64_mldsa_setup);
}

static void a_verifier_takes_no_secret(void **state)
{
    const int error = LIMB64_ERR_FEATURE_UNAVAILABLE;
    uint64_t seed = 1;
    (void)state;

    if (LIMB64_WITH_MLDSA_SIGN || limb64_mldsa_setup(&f.keyless, LIMB64_MLDSA_65) != 0)
        skip();
    assert_int_equal(limb64_mldsa_gen_key(&f.keyless, test_rng, &seed), error);
    assert_int_equal(limb64_mldsa_read_secret_key(&f.keyless, f.seed, 32, NULL, NULL), error);
    assert_int_equal(limb64_mldsa_sign(&f.keyless, NULL, 0, NULL, 0, INTO(sig), NULL, NULL), error);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(table_44),
        cmocka_unit_test(table_65),
        cmocka_unit_test(table_87),
        cmocka_unit_test(a_damaged_context_fails),
        cmocka_unit_test(setup_takes_the_sets_that_are_built),
        cmocka_unit_test(a_verifier_takes_no_secret),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
