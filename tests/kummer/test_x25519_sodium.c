/* X25519 against libsodium, under every available strategy. */
#include <string.h>

#include <limb64/limb64.h>
#include <sodium.h>

#include "tests/support/test.h"

static void compare(const unsigned char *secret_key, const unsigned char *peer)
{
    unsigned char ours[32], theirs[32];
    limb64_dh_context ctx;
    size_t len = 0;

    limb64_dh_init(&ctx);
    assert_int_equal(limb64_dh_setup(&ctx, LIMB64_DH_X25519), 0);
    assert_int_equal(limb64_dh_read_secret_key(&ctx, secret_key, 32, NULL, NULL), 0);
    assert_int_equal(limb64_dh_write_public_key(&ctx, ours, sizeof ours, &len), 0);
    assert_int_equal(crypto_scalarmult_base(theirs, secret_key), 0);
    assert_memory_equal(ours, theirs, sizeof ours);

    int error = limb64_dh_calc_secret(&ctx, peer, 32, ours, sizeof ours, &len, NULL, NULL);
    assert_int_equal(error,
                     crypto_scalarmult(theirs, secret_key, peer) ? LIMB64_ERR_INVALID_KEY : 0);
    assert_true(error || memcmp(ours, theirs, sizeof ours) == 0);
}

/* The first peers lie around 0 and p, with the unused top bit clear and set. */
static void keys_and_secrets_agree(void **state)
{
    uint64_t seed = 1;
    (void)state;
    if (LIMB64_WITH_X25519 + LIMB64_WITH_DH < 2)
        skip();

    assert_int_not_equal(sodium_init(), -1);
    for (size_t s = 0; limb64_strategy_name(s); s++) {
        assert_int_equal(limb64_strategy_force(limb64_strategy_name(s)), 0);
        for (unsigned i = 0; i < (test_is_full() ? 2000 : 48); i++) {
            unsigned char secret_key[32], peer[32];
            test_rng(&seed, secret_key, sizeof secret_key);
            test_rng(&seed, peer, sizeof peer);
            if (i < 16) {
                memset(peer, i & 4 ? 0xff : 0, sizeof peer);
                peer[0] = (unsigned char)((i & 4 ? 0xec : 0) + i % 4);
                peer[31] = (unsigned char)(peer[31] ^ (i & 8) << 4);
            } else if (i < 18) {
                memset(secret_key, i % 2 ? 0xff : 0, sizeof secret_key);
            }
            compare(secret_key, peer);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(keys_and_secrets_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
