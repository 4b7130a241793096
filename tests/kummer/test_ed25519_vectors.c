/* Ed25519 under every strategy: published values, libsodium, and the rules of acceptance. */
#include <string.h>

#include <limb64/limb64.h>
#include <sodium.h>

#include "tests/support/strategies.h"
#include "tests/support/test.h"
#include "tests/support/vectors.h"

enum { SIZE = 32, SIGNATURE_SIZE = 64, TORSION = 8, LONGEST = 1100 };

typedef struct {
    unsigned char key[SIZE], sig[2 * SIGNATURE_SIZE], msg[LONGEST];
    size_t sig_len, msg_len;
} signed_message;

static void set_up(limb64_eddsa_context *ctx)
{
    limb64_eddsa_init(ctx);
    if (limb64_eddsa_setup(ctx, LIMB64_EDDSA_ED25519) == LIMB64_ERR_FEATURE_UNAVAILABLE)
        skip();
}

/* The error of reading the key or else of verifying, on which the strategies must agree. libsodium
 * must accept exactly what they do. */
static int verdict(const signed_message *m)
{
    limb64_eddsa_context ctx;
    int agreed = 1;

    set_up(&ctx);
    for (limb64_strategy_id s = 0; next_strategy(LIMB64_FIELD_X25519, &s);) {
        int error = limb64_eddsa_read_public_key(&ctx, m->key, SIZE);
        if (!error)
            error = limb64_eddsa_verify(&ctx, m->msg, m->msg_len, m->sig, m->sig_len);
        assert_true(agreed == 1 || agreed == error);
        agreed = error;
    }
    if (m->sig_len == SIGNATURE_SIZE)
        assert_int_equal(crypto_sign_verify_detached(m->sig, m->msg, m->msg_len, m->key) == 0,
                         agreed == 0);
    return agreed;
}

/* The seed must give that key and that signature, with masks and without. */
static void check_signer(const unsigned char *seed, const signed_message *m)
{
    limb64_eddsa_context ctx;
    unsigned char out[SIGNATURE_SIZE];
    uint64_t state = m->msg_len;
    size_t len = 0;

    set_up(&ctx);
    for (limb64_strategy_id s = 0;
         LIMB64_WITH_EDDSA_SIGN && next_strategy(LIMB64_FIELD_X25519, &s);) {
        limb64_f_rng_t *f_rng = (m->msg_len + (size_t)s) % 2 ? test_rng : NULL;
        assert_int_equal(limb64_eddsa_read_secret_key(&ctx, seed, SIZE, f_rng, &state), 0);
        assert_int_equal(limb64_eddsa_write_public_key(&ctx, out, sizeof out, &len), 0);
        assert_memory_equal(out, m->key, SIZE);
        assert_int_equal(
            limb64_eddsa_sign(&ctx, m->msg, m->msg_len, out, sizeof out, &len, f_rng, &state), 0);
        assert_memory_equal(out, m->sig, sizeof out);
        assert_int_equal(limb64_eddsa_verify(&ctx, m->msg, m->msg_len, out, len), 0);
    }
}

/* TEST 1 and TEST 2 of section 7.1. */
static void rfc_8032(void **state)
{
    static const char *const cases[][4] = {
        {"9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60",
         "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a", "",
         "e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e06522490155"
         "5fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b"},
        {"4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb",
         "3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c", "72",
         "92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da"
         "085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00"},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        unsigned char seed[SIZE];
        signed_message m;
        vectors_from_hex(seed, SIZE, cases[i][0]);
        vectors_from_hex(m.key, SIZE, cases[i][1]);
        m.msg_len = vectors_from_hex(m.msg, LONGEST, cases[i][2]);
        m.sig_len = vectors_from_hex(m.sig, SIGNATURE_SIZE, cases[i][3]);
        assert_int_equal(verdict(&m), 0);
        check_signer(seed, &m);
    }
}

static void wycheproof(void **state)
{
    cJSON *file = vectors_load_public("wycheproof/ed25519_test.json");
    const cJSON *group = NULL, *test = NULL;
    int count = 0;

    (void)state;
    cJSON_ArrayForEach(group, vectors_get(file, "testGroups"))
    {
        signed_message m;
        assert_int_equal(vectors_bytes(m.key, SIZE, vectors_get(group, "publicKey"), "pk"), SIZE);
        cJSON_ArrayForEach(test, vectors_get(group, "tests"))
        {
            m.msg_len = vectors_bytes(m.msg, sizeof m.msg, test, "msg");
            m.sig_len = vectors_bytes(m.sig, sizeof m.sig, test, "sig");
            if ((verdict(&m) == 0) != (strcmp(vectors_string(test, "result"), "valid") == 0))
                fail_msg("case %d", vectors_get(test, "tcId")->valueint);
            count++;
        }
    }
    assert_int_equal(count, vectors_get(file, "numberOfTests")->valueint);
    cJSON_Delete(file);
}

/* The lengths lie around the ends of SHA-512's blocks, and of a message that is copied whole. */
static void signs_as_libsodium_does(void **state)
{
    static const size_t lengths[] = {0, 47, 48, 79, 80, 256, 257, 513, LONGEST};
    uint64_t random = 1;

    (void)state;
    for (size_t i = 0; i < test_cases(COUNT_OF(lengths)); i++) {
        unsigned char seed[SIZE], secret[crypto_sign_SECRETKEYBYTES];
        signed_message m = {.sig_len = SIGNATURE_SIZE};
        m.msg_len = i < COUNT_OF(lengths) ? lengths[i] : test_random(&random) % LONGEST;
        test_rng(&random, seed, sizeof seed);
        test_rng(&random, m.msg, m.msg_len);
        crypto_sign_seed_keypair(m.key, secret, seed);
        crypto_sign_detached(m.sig, NULL, m.msg, m.msg_len, secret);
        check_signer(seed, &m);

        m.sig[i % 2 ? SIZE : SIZE - 1] ^= 0x80; /* s, or the sign of R */
        assert_int_equal(verdict(&m), LIMB64_ERR_VERIFY_FAILED);
    }
}

/* ---- The cases of Chalkias, Garillot and Nikolaenko, "Taming the many EdDSAs" ---------------- */

static const unsigned char zero[SIZE], one[SIZE] = {1}, some[SIZE] = {3, 1, 4, 1, 5, [30] = 9};

/* r = [n]B + [i]T, where T has order 8. */
static void point_of(unsigned char *r, const unsigned char *n, unsigned i)
{
    unsigned char t[SIZE];

    vectors_from_hex(t, SIZE, "c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a");
    memcpy(r, one, SIZE);
    if (n != zero)
        assert_int_equal(crypto_scalarmult_ed25519_base_noclamp(r, n), 0);
    while (i-- > 0)
        assert_int_equal(crypto_core_ed25519_add(r, r, t), 0);
}

/* Completes a signature whose key is [a]B + [i]T and whose R is [r]B + [j]T, by s = r + h a. Then
 * [s]B - [h]A - R is -[h i + j]T, so the equation holds once it is multiplied by 8. This looks for
 * a message with which it also holds as it is, or with which it does not. */
static void complete(signed_message *m, const unsigned char *a, unsigned i, const unsigned char *r,
                     unsigned j, bool holds)
{
    unsigned char hashed[2 * SIZE + 1], hash[crypto_hash_sha512_BYTES], h[SIZE];

    memcpy(hashed, m->sig, SIZE);
    memcpy(hashed + SIZE, m->key, SIZE);
    m->msg_len = 1;
    m->sig_len = SIGNATURE_SIZE;
    m->msg[0] = 0;
    do {
        assert_int_not_equal(++m->msg[0], 0);
        hashed[sizeof hashed - 1] = m->msg[0];
        crypto_hash_sha512(hash, hashed, sizeof hashed);
        crypto_core_ed25519_scalar_reduce(h, hash);
    } while (((h[0] * i + j) % TORSION == 0) != holds);
    crypto_core_ed25519_scalar_mul(h, h, a);
    crypto_core_ed25519_scalar_add(m->sig + SIZE, h, r);
}

static signed_message made_of(const unsigned char *a, unsigned i, const unsigned char *r,
                              unsigned j, bool holds)
{
    signed_message m;
    point_of(m.key, a, i);
    point_of(m.sig, r, j);
    complete(&m, a, i, r, j, holds);
    return m;
}

#define EXPECT(error, ...)                                                                         \
    do {                                                                                           \
        const signed_message made = made_of(__VA_ARGS__);                                          \
        assert_int_equal(verdict(&made), error);                                                   \
    } while (0)

/* The paper's cases 0 to 2: the equation holds, but A or R has small order. */
static void small_orders_are_refused(void **state)
{
    (void)state;
    for (unsigned i = 0; i < TORSION; i++) {
        EXPECT(LIMB64_ERR_INVALID_KEY, zero, i, zero, i, true);
        EXPECT(LIMB64_ERR_INVALID_KEY, zero, i, some, i, true);
        EXPECT(LIMB64_ERR_INVALID_ENCODING, some, 1, zero, i, true);
    }
}

/* Cases 3 to 5: points of mixed order are taken, and the equation has no cofactor. */
static void mixed_orders_follow_the_plain_equation(void **state)
{
    (void)state;
    for (unsigned i = 0; i < TORSION; i++) {
        EXPECT(0, some, i, one, i, true);
        EXPECT(0, one, i, some, 0, true);
        EXPECT(LIMB64_ERR_VERIFY_FAILED, some, i, one, i ? 0 : 4, false);
        EXPECT(LIMB64_ERR_VERIFY_FAILED, one, TORSION - 1 - i, some, i, false);
    }
}

/* The signer has R or the key with the wrong sign, which a check of y or of u alone would miss. */
static void signs_count(void **state)
{
    (void)state;
    for (int of_key = 0; of_key < 2; of_key++) {
        signed_message m = made_of(some, 0, one, 0, true);
        (of_key ? m.key : m.sig)[SIZE - 1] ^= 0x80;
        complete(&m, some, 0, one, 0, true);
        assert_int_equal(verdict(&m), LIMB64_ERR_VERIFY_FAILED);
    }
}

/* Cases 6 and 7: s plus each multiple of l that fits. Then s = l itself, and the s around it. */
static void large_responses_are_refused(void **state)
{
    signed_message m = made_of(some, 0, one, 0, true);
    unsigned char order[SIZE];

    (void)state;
    crypto_core_ed25519_scalar_negate(order, one);
    sodium_increment(order, SIZE);
    for (unsigned multiple = 0; multiple < 15; multiple++) {
        assert_int_equal(verdict(&m), multiple ? LIMB64_ERR_INVALID_ENCODING : 0);
        sodium_add(m.sig + SIZE, order, SIZE);
    }
    memcpy(m.sig + SIZE, order, SIZE);
    assert_int_equal(verdict(&m), LIMB64_ERR_INVALID_ENCODING);
    m.sig[SIZE]--;
    assert_int_equal(verdict(&m), LIMB64_ERR_VERIFY_FAILED);
    memset(m.sig + SIZE, 0, SIZE);
    assert_int_equal(verdict(&m), LIMB64_ERR_VERIFY_FAILED);
}

/* Cases 8 to 11: x = 0 with the sign bit, in signatures that hold if the bit is ignored, whether
 * the hash takes it or not. Then each y from p on, with either sign. */
static void other_encodings_are_refused(void **state)
{
    (void)state;
    for (unsigned i = 0; i < TORSION; i += TORSION / 2) {
        signed_message key = made_of(zero, i, some, 0, true), r = made_of(some, 1, zero, i, true);
        key.key[SIZE - 1] |= 0x80;
        r.sig[SIZE - 1] |= 0x80;
        for (int hashed = 0; hashed < 2; hashed++) {
            assert_int_equal(verdict(&key), LIMB64_ERR_INVALID_KEY);
            assert_int_equal(verdict(&r), LIMB64_ERR_INVALID_ENCODING);
            complete(&key, zero, i, some, 0, true);
            complete(&r, some, 1, zero, i, true);
        }
    }
    const signed_message valid = made_of(some, 0, one, 0, true);
    for (unsigned i = 0; i < 2 * 2 * 19; i++) {
        signed_message m = valid;
        unsigned char *point = i % 2 ? m.key : m.sig;
        memset(point, 0xff, SIZE);
        point[0] = (unsigned char)(0xed + i / 4);
        point[SIZE - 1] = i & 2 ? 0xff : 0x7f;
        assert_int_equal(verdict(&m), LIMB64_ERR_INVALID_ENCODING);
    }
}

/* About half of all y belong to no point. */
static void keys_off_the_curve_are_refused(void **state)
{
    limb64_eddsa_context ctx;
    unsigned refused = 0;

    (void)state;
    set_up(&ctx);
    for (unsigned char y = 2; y < 22; y++) {
        unsigned char key[SIZE] = {y}, twice[SIZE];
        const int expected = crypto_core_ed25519_add(twice, key, key) ? LIMB64_ERR_NOT_ON_CURVE : 0;
        for (limb64_strategy_id s = 0; next_strategy(LIMB64_FIELD_X25519, &s);)
            assert_int_equal(limb64_eddsa_read_public_key(&ctx, key, SIZE), expected);
        refused += expected != 0;
    }
    assert_in_range(refused, 5, 15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rfc_8032),
        cmocka_unit_test(wycheproof),
        cmocka_unit_test(signs_as_libsodium_does),
        cmocka_unit_test(small_orders_are_refused),
        cmocka_unit_test(mixed_orders_follow_the_plain_equation),
        cmocka_unit_test(signs_count),
        cmocka_unit_test(large_responses_are_refused),
        cmocka_unit_test(other_encodings_are_refused),
        cmocka_unit_test(keys_off_the_curve_are_refused),
    };
    return sodium_init() < 0 || cmocka_run_group_tests(tests, NULL, NULL);
}
