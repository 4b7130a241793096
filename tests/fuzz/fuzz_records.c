/* The command's key and signature files. What is accepted is printed and read back the same. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>

#include "tests/fuzz/fuzz.h"
#include "tools/cli/signing/signed_data.h"

/* Gives the text in its usual form, to be freed; or NULL if it is refused. */
static char *normalise(const unsigned char *data, size_t size)
{
    key k = {.scheme = NULL};
    signature s = {.scheme = NULL};
    record r;
    char *text = NULL;
    size_t length = 0;

    bool ok = record_begin(&r, data, size);
    const bool is_signature = ok && strcmp(r.kind, SIGNATURE_KIND) == 0;
    ok = ok && (is_signature ? signature_parse(&s, &r) : key_parse(&k, &r) == STATUS_OK);
    FUZZ_REQUIRE(ok == (r.error.cause[0] == '\0'));
    if (ok) {
        FILE *out = open_memstream(&text, &length);
        FUZZ_REQUIRE(out);
        if (is_signature)
            signature_print(out, &s);
        else
            (k.secret.len != 0 ? key_print_secret : key_print_public)(out, &k);
        FUZZ_REQUIRE(fclose(out) == 0);
    }
    record_free(&r);
    signature_free(&s);
    key_free(&k);
    return text;
}

void fuzz_one(unsigned choice, const unsigned char *data, size_t size)
{
    char *once = normalise(data, size);
    (void)choice;
    if (once) {
        char *twice = normalise((const unsigned char *)once, strlen(once));
        FUZZ_REQUIRE(twice && strcmp(once, twice) == 0);
        free(twice);
    }
    free(once);
}

void fuzz_seeds(void)
{
    static const char *const names[] = {"qdsa-kl2519.key",    "qdsa-kl2663.pub",
                                        "qdsa-kl25519.sig",   "bls-min-pk-pop-a.pub",
                                        "bls-min-pk-pop.sig", "bls-min-sig-pop.pub"};
    char path[96];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        snprintf(path, sizeof path, "tests/samples/signing-v1/%s", names[i]);
        fuzz_seed_file(0, path);
    }
}
