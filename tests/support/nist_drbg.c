#include "tests/support/nist_drbg.h"

#include <mbedtls/aes.h>
#include <string.h>

#include "tests/support/test.h"

enum { KEY_SIZE = 32, BLOCK_SIZE = 16 };

static void key_stream(nist_drbg *drbg, unsigned char *out, size_t len)
{
    unsigned char *counter = drbg->key_and_counter + KEY_SIZE;
    unsigned char block[BLOCK_SIZE];
    mbedtls_aes_context aes;

    mbedtls_aes_init(&aes);
    assert_int_equal(mbedtls_aes_setkey_enc(&aes, drbg->key_and_counter, 8 * KEY_SIZE), 0);
    for (size_t at = 0; at < len; at += BLOCK_SIZE) {
        for (size_t i = BLOCK_SIZE; i > 0 && ++counter[i - 1] == 0;)
            i--;
        assert_int_equal(mbedtls_aes_crypt_ecb(&aes, MBEDTLS_AES_ENCRYPT, counter, block), 0);
        memcpy(out + at, block, len - at < BLOCK_SIZE ? len - at : BLOCK_SIZE);
    }
    mbedtls_aes_free(&aes);
}

static void update(nist_drbg *drbg, const unsigned char data[NIST_DRBG_SEED_SIZE])
{
    unsigned char next[NIST_DRBG_SEED_SIZE];
    key_stream(drbg, next, sizeof next);
    for (size_t i = 0; i < sizeof next; i++)
        drbg->key_and_counter[i] = next[i] ^ data[i];
}

void nist_drbg_start(nist_drbg *drbg, const unsigned char seed[NIST_DRBG_SEED_SIZE])
{
    memset(drbg, 0, sizeof *drbg);
    update(drbg, seed);
}

int nist_drbg_draw(void *drbg, unsigned char *out, size_t len)
{
    static const unsigned char nothing[NIST_DRBG_SEED_SIZE];
    key_stream(drbg, out, len);
    update(drbg, nothing);
    return 0;
}
