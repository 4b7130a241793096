/* The command's ciphertext files. */
#include "tests/fuzz/fuzz.h"
#include "tools/cli/keys/kem_files.h"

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

    (void)choice;
    if (scheme != NULL)
        check_ciphertext(scheme, data, size);
}

void fuzz_seeds(void)
{
    fuzz_seed_file(0, "tests/samples/kem-v1/mlkem768.ct");
}
