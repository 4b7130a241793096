/* The command's keys and certificates as PEM and DER, and the signatures of outside signers. What
 * is accepted is printed and read back the same. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>

#include "tests/fuzz/fuzz.h"
#include "tools/cli/key_files/key_formats.h"

enum { SIGNATURE = KEY_HEADER, CHOICES };

static void check_round_trip(const key *k, key_format format, bool secret)
{
    source_error error;
    key again = {.scheme = NULL};
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);

    FUZZ_REQUIRE(out);
    key_print(out, k, format, secret);
    FUZZ_REQUIRE(fclose(out) == 0);
    FUZZ_REQUIRE(key_decode(&again, (const unsigned char *)text, length, &error));
    FUZZ_REQUIRE(again.scheme == k->scheme && blob_compare(&again.public_key, &k->public_key) == 0);
    FUZZ_REQUIRE(secret ? blob_compare(&again.secret, &k->secret) == 0 : again.secret.len == 0);
    key_free(&again);
    free(text);
}

static void check_key(key_format format, const unsigned char *data, size_t size)
{
    source_error error = {0, ""};
    key k = {.scheme = NULL};
    const bool ok = key_decode(&k, data, size, &error);

    FUZZ_REQUIRE(ok == (error.cause[0] == '\0'));
    if (ok && k.scheme->oid.len != 0) {
        const bool has_sec1 = k.secret.len != 0 && k.scheme->family->form == KEY_FORM_CURVE;
        FUZZ_REQUIRE(k.public_key.len == k.scheme->public_size && key_is_valid(&k));
        check_round_trip(&k, format < KEY_SEC1_PEM || has_sec1 ? format : KEY_DER,
                         k.secret.len != 0);
    }
    key_free(&k);
}

/* A signature comes in the library's form or in OpenSSL's, and in no third. */
static void check_signature(const key_scheme *scheme, const unsigned char *data, size_t size)
{
    blob given = {NULL, 0}, ours = {NULL, 0}, theirs = {NULL, 0};

    blob_set(&given, data, size);
    if (scheme->family->import_signature(scheme, &ours, &given) == 0) {
        FUZZ_REQUIRE(ours.len == scheme->signature_size);
        FUZZ_REQUIRE(scheme->family->export_signature(scheme, &theirs, &ours) == 0);
        FUZZ_REQUIRE(blob_compare(&given, &ours) == 0 || blob_compare(&given, &theirs) == 0);
    }
    blob_free(&given);
    blob_free(&ours);
    blob_free(&theirs);
}

void fuzz_one(unsigned choice, const unsigned char *data, size_t size)
{
    if (choice % CHOICES != SIGNATURE) {
        check_key((key_format)(choice % CHOICES), data, size);
        return;
    }
    for (size_t i = 0; key_scheme_get(i) != NULL; i++)
        if (key_scheme_get(i)->family->import_signature != NULL)
            check_signature(key_scheme_get(i), data, size);
}

void fuzz_seeds(void)
{
    static const char *const names[] = {"kem-v1/openssl-seed.pem",
                                        "kem-v1/openssl-both.der",
                                        "kem-v1/openssl-public.der",
                                        "keys-v1/ecdsa-p256.pem",
                                        "keys-v1/ecdsa-p384-sec1.der",
                                        "keys-v1/ecdsa-p384-compressed.der",
                                        "keys-v1/ecdsa-p256-certificate.pem",
                                        "keys-v1/ed25519-certificate.der",
                                        "keys-v1/ed25519.der",
                                        "keys-v1/ecdsa-p256.der",
                                        "keys-v1/x25519-public.pem",
                                        "keys-v1/mldsa44-seed.pem",
                                        "keys-v1/mldsa44-expanded.der"};
    char path[96];

    for (unsigned i = 0; i < COUNT_OF(names); i++) {
        snprintf(path, sizeof path, "tests/samples/%s", names[i]);
        fuzz_seed_file(i % SIGNATURE, path);
    }
    fuzz_seed(SIGNATURE, "\x30\x07\x02\x02\x00\x80\x02\x01\x01", 9);
}
