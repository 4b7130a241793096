/* SHA-384, SHA-512 and HMAC against published values and Mbed TLS. */
#include <limb64/limb64.h>
#include <mbedtls/md.h>
#include <stdio.h>
#include <string.h>

#include "core/hash/hmac.h"
#include "tests/support/test.h"

#define OK(call) assert_int_equal(call, 0)
#define TEXT(string) (const unsigned char *)(string), sizeof(string) - 1

static unsigned char data[1 << 14];

static void assert_hex(const unsigned char *bytes, const char *expected)
{
    char text[2 * LIMB64_SHA512_SIZE + 1];
    for (size_t i = 0; 2 * i < strlen(expected); i++)
        snprintf(text + 2 * i, 3, "%02x", bytes[i]);
    assert_string_equal(text, expected);
}

/* `digest` has LIMB64_SHA512_SIZE bytes, and was all zeros. */
static void assert_digest(mbedtls_md_type_t type, const unsigned char *digest,
                          const unsigned char *in, size_t len)
{
    unsigned char expected[LIMB64_SHA512_SIZE] = {0};
    OK(mbedtls_md(mbedtls_md_info_from_type(type), in, len, expected));
    assert_memory_equal(digest, expected, sizeof expected);
}

static void the_examples_of_fips_180(void **state)
{
    static const char two_blocks[] = "abcdefghbcdefghicdefghijdefghijkefghijklfghijklmghijklmn"
                                     "hijklmnoijklmnopjklmnopqklmnopqrlmnopqrsmnopqrstnopqrstu";
    unsigned char digest[LIMB64_SHA512_SIZE];
    (void)state;

    OK(limb64_sha384_self_test());
    OK(limb64_sha512_self_test());
    OK(limb64_sha384(TEXT(two_blocks), digest));
    assert_hex(digest, "09330c33f71147e83d192fc782cd1b4753111b173b3b05d2"
                       "2fa08086e3b0f712fcc7c71a557e2db966c3e9fa91746039");
    OK(limb64_sha512(TEXT(two_blocks), digest));
    assert_hex(digest, "8e959b75dae313da8cf4f72814fc143f8f7779c6eb9f7fa17299aeadb6889018"
                       "501d289e4900f7e4331b99dec4b5433ac7d329eeb6dd26545e96e55b874be909");
}

static void every_length_agrees(void **state)
{
    unsigned char digest384[LIMB64_SHA512_SIZE] = {0}, digest512[LIMB64_SHA512_SIZE];
    (void)state;
    for (size_t len = 0; len < sizeof data - 16; len += len < 400 ? 1 : len) {
        const unsigned char *in = data + len % 16;
        OK(limb64_sha384(in, len, digest384));
        OK(limb64_sha512(in, len, digest512));
        assert_digest(MBEDTLS_MD_SHA384, digest384, in, len);
        assert_digest(MBEDTLS_MD_SHA512, digest512, in, len);
    }
}

static void every_length_agrees_without_the_instructions(void **state)
{
    uint32_t midr, features;
    OK(limb64_cpu_get(&midr, &features));
    if (!(features & LIMB64_CPU_SHA512))
        skip();
    OK(limb64_cpu_set(midr, features & ~LIMB64_CPU_SHA512));
    every_length_agrees(state);
    OK(limb64_cpu_set(midr, features));
}

static void every_split_agrees_in_a_copied_context(void **state)
{
    unsigned char digest384[LIMB64_SHA512_SIZE] = {0}, digest512[LIMB64_SHA512_SIZE];
    limb64_sha384_context ctx384;
    limb64_sha512_context ctx512;
    (void)state;
    for (size_t piece = 1; piece < 400; piece++) {
        OK(limb64_sha384_starts(&ctx384));
        OK(limb64_sha512_starts(&ctx512));
        for (size_t i = 0; i < 5; i++) {
            OK(limb64_sha384_update(&ctx384, data + i * piece, piece));
            OK(limb64_sha512_update(&ctx512, data + i * piece, piece));
        }
        limb64_sha512_context copy = ctx512;
        limb64_sha512_free(&ctx512);
        OK(limb64_sha384_finish(&ctx384, digest384));
        OK(limb64_sha512_finish(&copy, digest512));
        assert_digest(MBEDTLS_MD_SHA384, digest384, data, 5 * piece);
        assert_digest(MBEDTLS_MD_SHA512, digest512, data, 5 * piece);
    }
}

static void a_hash_keeps_its_first_error_and_is_wiped(void **state)
{
    static const unsigned char zeros[sizeof(limb64_sha384_context)];
    unsigned char digest[LIMB64_SHA384_SIZE] = {0};
    limb64_sha384_context ctx;
    (void)state;

    OK(limb64_sha384_starts(&ctx));
    OK(limb64_sha384_update(&ctx, data, 200));
    assert_int_equal(limb64_sha384_update(&ctx, NULL, 1), LIMB64_ERR_BAD_INPUT_DATA);
    assert_int_equal(limb64_sha384_update(&ctx, data, 1), LIMB64_ERR_BAD_INPUT_DATA);
    assert_int_equal(limb64_sha384_finish(&ctx, digest), LIMB64_ERR_BAD_INPUT_DATA);
    assert_memory_equal(digest, zeros, sizeof digest);
    assert_memory_equal(&ctx, zeros, sizeof ctx);
    assert_int_equal(limb64_sha384_finish(&ctx, digest), LIMB64_ERR_NOT_SET_UP);
}

static void hmac_gives_the_second_case_of_rfc_4231(void **state)
{
    unsigned char out[HMAC_MAX_BYTES];
    limb64_hmac mac;
    (void)state;

    limb64_hmac_set_key(&mac, &limb64_hmac_sha256, TEXT("Jefe"));
    limb64_hmac_add(&mac, TEXT("what do ya want for nothing?"));
    limb64_hmac_end(&mac, out);
    assert_hex(out, "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
    limb64_hmac_set_key(&mac, &limb64_hmac_sha384, TEXT("Jefe"));
    limb64_hmac_add(&mac, TEXT("what do ya want for nothing?"));
    limb64_hmac_end(&mac, out);
    assert_hex(out, "af45d2e376484031617f78d2b58a6b1b9c7ef464f5a01b47"
                    "e42ec3736322445e8e2240ca5e69e2c78b3239ecfab21649");
}

static void check_hmac(const limb64_hmac_hash *hash, mbedtls_md_type_t type)
{
    unsigned char got[HMAC_MAX_BYTES], expected[HMAC_MAX_BYTES];
    limb64_hmac mac;
    for (size_t key_len = 0; key_len < 140; key_len++) {
        limb64_hmac_set_key(&mac, hash, data + 1000, key_len);
        for (size_t len = 0; len <= 2 * key_len; len += key_len + 1) {
            limb64_hmac_add(&mac, data, len / 3);
            limb64_hmac_add(&mac, data + len / 3, len - len / 3);
            limb64_hmac_end(&mac, got);
            OK(mbedtls_md_hmac(mbedtls_md_info_from_type(type), data + 1000, key_len, data, len,
                               expected));
            assert_memory_equal(got, expected, hash->size);
        }
    }
}

static void hmac_agrees_on_messages_under_one_key(void **state)
{
    (void)state;
    check_hmac(&limb64_hmac_sha256, MBEDTLS_MD_SHA256);
    check_hmac(&limb64_hmac_sha384, MBEDTLS_MD_SHA384);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_examples_of_fips_180),
        cmocka_unit_test(every_length_agrees),
        cmocka_unit_test(every_length_agrees_without_the_instructions),
        cmocka_unit_test(every_split_agrees_in_a_copied_context),
        cmocka_unit_test(a_hash_keeps_its_first_error_and_is_wiped),
        cmocka_unit_test(hmac_gives_the_second_case_of_rfc_4231),
        cmocka_unit_test(hmac_agrees_on_messages_under_one_key),
    };
    uint64_t seed = 1;
    if (test_rng(&seed, data, sizeof data) != 0)
        return 1;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
