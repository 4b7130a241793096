/* The command's PEM, DER and ciphertext files. What is accepted is printed and read back the same.
 */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>

#include "tests/fuzz/fuzz.h"
#include "tools/cli/keys/kem_files.h"

static void check_key(key_format format, const unsigned char *data, size_t size)
{
    source_error error = {0, ""};
    key k = {.scheme = NULL}, again = {.scheme = NULL};
    const bool ok = key_decode(&k, data, size, &error);

    FUZZ_REQUIRE(ok == (error.cause[0] == '\0'));
    if (ok && k.scheme->oid.len != 0) {
        char *text = NULL;
        size_t length = 0;
        FILE *out = open_memstream(&text, &length);
        FUZZ_REQUIRE(out);
        key_print(out, &k, format, k.secret.len == LIMB64_KEM_MLKEM768_SECRET_KEY_SIZE);
        FUZZ_REQUIRE(fclose(out) == 0);
        FUZZ_REQUIRE(key_decode(&again, (const unsigned char *)text, length, &error));
        FUZZ_REQUIRE(again.scheme == k.scheme &&
                     blob_compare(&again.public_key, &k.public_key) == 0);
        free(text);
    }
    key_free(&k);
    key_free(&again);
}

static void check_ciphertext(const key_scheme *scheme, const unsigned char *data, size_t size)
{
    source_error error;
    blob ciphertext = {NULL, 0};

    if (ciphertext_decode(&ciphertext, scheme, data, size, &error))
        FUZZ_REQUIRE(ciphertext.len == scheme->ciphertext_size);
    else
        FUZZ_REQUIRE(error.cause[0] != '\0');
    blob_free(&ciphertext);
}

void fuzz_one(unsigned choice, const unsigned char *data, size_t size)
{
    const key_scheme *scheme = key_scheme_find("mlkem768");

    if (choice % 3 != 2)
        check_key(choice % 3 ? KEY_DER : KEY_PEM, data, size);
    else if (scheme != NULL)
        check_ciphertext(scheme, data, size);
}

void fuzz_seeds(void)
{
    fuzz_seed_file(0, "tests/samples/kem-v1/openssl-seed.pem");
    fuzz_seed_file(1, "tests/samples/kem-v1/openssl-public.pem");
    fuzz_seed_file(0, "tests/samples/kem-v1/openssl-both.der");
    fuzz_seed_file(1, "tests/samples/kem-v1/openssl-public.der");
    fuzz_seed_file(2, "tests/samples/kem-v1/mlkem768.ct");
}
