/* SHA-256 and HKDF against Mbed TLS, on each kernel that the core can run. */
#include <limb64/limb64.h>
#include <mbedtls/hkdf.h>
#include <string.h>

#include "core/hash/hkdf.h"
#include "tests/support/test.h"

static unsigned char data[1 << 14];
static uint32_t midr, features;

static void assert_digest(const unsigned char *digest, const unsigned char *in, size_t len)
{
    unsigned char expected[LIMB64_SHA256_SIZE];
    assert_int_equal(mbedtls_md(mbedtls_md_info_from_type(MBEDTLS_MD_SHA256), in, len, expected),
                     0);
    assert_memory_equal(digest, expected, sizeof expected);
}

static void check_all_lengths_and_splits(void)
{
    unsigned char digest[LIMB64_SHA256_SIZE];
    limb64_sha256_context ctx;

    assert_int_equal(limb64_sha256_self_test(), 0);
    for (size_t len = 0; len < sizeof data - 16; len += len < 260 ? 1 : len) {
        assert_int_equal(limb64_sha256(data + len % 16, len, digest), 0);
        assert_digest(digest, data + len % 16, len);
    }
    for (size_t piece = 1; piece < 200; piece++) {
        assert_int_equal(limb64_sha256_starts(&ctx), 0);
        for (size_t i = 0; i < 5; i++)
            assert_int_equal(limb64_sha256_update(&ctx, data + i * piece, piece), 0);
        assert_int_equal(limb64_sha256_finish(&ctx, digest), 0);
        assert_digest(digest, data, 5 * piece);
    }
}

/* On AArch64 that is the assembly for general registers. */
static void without_the_vector_unit(void **state)
{
    (void)state;
    limb64_cpu_set(midr, features & ~LIMB64_CPU_NEON);
    check_all_lengths_and_splits();
    limb64_cpu_set(midr, features);
}

static void without_the_instructions(void **state)
{
    (void)state;
    limb64_cpu_set(midr, features & ~LIMB64_CPU_SHA2);
    check_all_lengths_and_splits();
    limb64_cpu_set(midr, features);
}

static void with_the_instructions(void **state)
{
    (void)state;
    if (!(features & LIMB64_CPU_SHA2))
        skip();
    check_all_lengths_and_splits();
}

static void a_context_is_checked_copied_and_wiped(void **state)
{
    static const unsigned char zeros[sizeof(limb64_sha256_context)];
    unsigned char digest[LIMB64_SHA256_SIZE];
    limb64_sha256_context ctx;
    (void)state;

    limb64_sha256_init(NULL);
    limb64_sha256_free(NULL);
    limb64_sha256_init(&ctx);
    assert_int_equal(limb64_sha256_update(&ctx, data, 1), LIMB64_ERR_NOT_SET_UP);
    assert_int_equal(limb64_sha256_starts(NULL), LIMB64_ERR_BAD_INPUT_DATA);
    assert_int_equal(limb64_sha256_starts(&ctx), 0);
    assert_int_equal(limb64_sha256_update(&ctx, data, 70), 0);
    assert_int_equal(limb64_sha256_update(&ctx, NULL, 0), 0);
    assert_int_equal(limb64_sha256_update(NULL, data, 1), LIMB64_ERR_BAD_INPUT_DATA);
    assert_int_equal(limb64_sha256_finish(&ctx, NULL), LIMB64_ERR_BAD_INPUT_DATA);
    assert_int_equal(limb64_sha256_finish(NULL, digest), LIMB64_ERR_BAD_INPUT_DATA);
    assert_int_equal(limb64_sha256(NULL, 1, digest), LIMB64_ERR_BAD_INPUT_DATA);
    assert_int_equal(limb64_sha256(data, 1, NULL), LIMB64_ERR_BAD_INPUT_DATA);

    limb64_sha256_context copy = ctx;
    assert_int_equal(limb64_sha256_finish(&ctx, digest), 0);
    assert_digest(digest, data, 70);
    assert_memory_equal(&ctx, zeros, sizeof ctx);
    assert_int_equal(limb64_sha256_finish(&ctx, digest), LIMB64_ERR_NOT_SET_UP);
    assert_int_equal(limb64_sha256_update(&copy, data + 70, 5), 0);
    assert_int_equal(limb64_sha256_finish(&copy, digest), 0);
    assert_digest(digest, data, 75);
}

static void a_hash_keeps_its_first_error(void **state)
{
    static const unsigned char untouched[LIMB64_SHA256_SIZE];
    unsigned char digest[LIMB64_SHA256_SIZE] = {0};
    limb64_sha256_context ctx;
    (void)state;

    assert_int_equal(limb64_sha256_starts(&ctx), 0);
    assert_int_equal(limb64_sha256_update(&ctx, NULL, 1), LIMB64_ERR_BAD_INPUT_DATA);
    assert_int_equal(limb64_sha256_update(&ctx, data, 1), LIMB64_ERR_BAD_INPUT_DATA);
    assert_int_equal(limb64_sha256_finish(&ctx, digest), LIMB64_ERR_BAD_INPUT_DATA);
    assert_memory_equal(digest, untouched, sizeof digest);
    assert_int_equal(limb64_sha256_finish(&ctx, digest), LIMB64_ERR_NOT_SET_UP);
}

static void hkdf_agrees(void **state)
{
    unsigned char got[160], expected[160];
    (void)state;
    for (size_t n = 0; n < 130; n++) {
        const limb64_pieces secret = {data + 200, n, data + 200 + n, 32};
        const limb64_pieces info = {data + 400, n % 3, data + 400 + n % 3, n};
        limb64_hkdf(got, n + 1, data, n, &secret, &info);
        assert_int_equal(mbedtls_hkdf(mbedtls_md_info_from_type(MBEDTLS_MD_SHA256), data, n,
                                      data + 200, n + 32, data + 400, n + n % 3, expected, n + 1),
                         0);
        assert_memory_equal(got, expected, n + 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_the_vector_unit),
        cmocka_unit_test(without_the_instructions),
        cmocka_unit_test(with_the_instructions),
        cmocka_unit_test(a_context_is_checked_copied_and_wiped),
        cmocka_unit_test(a_hash_keeps_its_first_error),
        cmocka_unit_test(hkdf_agrees),
    };
    uint64_t seed = 1;
    if (test_rng(&seed, data, sizeof data) != 0 || limb64_cpu_get(&midr, &features) != 0)
        return 1;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
