/* Many devices sign one report, a gateway joins their signatures, and a server checks just that. */
#include <limb64/limb64.h>
#include <stdio.h>

#if LIMB64_WITH_BLS_MIN_PK

enum {
    DEVICES = 5,
    SCHEME = LIMB64_BLS_MIN_PK_POP,
    KEY_SIZE = LIMB64_BLS_MIN_PK_PUBLIC_KEY_SIZE,
    SIGNATURE_SIZE = LIMB64_BLS_MIN_PK_SIGNATURE_SIZE,
};

static const unsigned char report[] = "We run firmware 2.1";

/* Firmware would pass mbedtls_ctr_drbg_random and its context instead. */
static int read_random(void *file, unsigned char *out, size_t len)
{
    return fread(out, 1, len, file) == len ? 0 : -1;
}

/* A device makes its key and proof once, and a signature for each report. */
static int run_device(unsigned char *key, unsigned char *proof, unsigned char *sig, FILE *random)
{
    limb64_bls_context ctx;
    size_t len = 0;
    limb64_bls_init(&ctx);
    int error = limb64_bls_setup(&ctx, SCHEME);
    if (!error)
        error = limb64_bls_gen_key(&ctx, read_random, random);
    if (!error)
        error = limb64_bls_write_public_key(&ctx, key, KEY_SIZE, &len);
    if (!error)
        error = limb64_bls_pop_prove(&ctx, proof, SIGNATURE_SIZE, &len, NULL, NULL);
    if (!error)
        error =
            limb64_bls_sign(&ctx, report, sizeof report - 1, sig, SIGNATURE_SIZE, &len, NULL, NULL);
    limb64_bls_free(&ctx);
    return error;
}

/* The server admits a key only with its proof. Otherwise one device could sign for them all. */
static int enrol(const unsigned char *key, const unsigned char *proof)
{
    limb64_bls_context ctx;
    limb64_bls_init(&ctx);
    int error = limb64_bls_setup(&ctx, SCHEME);
    if (!error)
        error = limb64_bls_read_public_key(&ctx, key, KEY_SIZE);
    if (!error)
        error = limb64_bls_pop_verify(&ctx, proof, SIGNATURE_SIZE);
    limb64_bls_free(&ctx);
    return error;
}

static int run_fleet(FILE *random)
{
    unsigned char keys[DEVICES][KEY_SIZE], proof[SIGNATURE_SIZE], sig[SIGNATURE_SIZE];
    limb64_bls_aggregate_context gateway;
    limb64_bls_fast_aggregate_verify_context server;
    size_t len = 0;

    limb64_bls_aggregate_init(&gateway);
    int error = limb64_bls_aggregate_starts(&gateway, SCHEME);
    for (size_t i = 0; i < DEVICES && !error; i++) {
        error = run_device(keys[i], proof, sig, random);
        if (!error)
            error = enrol(keys[i], proof);
        if (!error)
            error = limb64_bls_aggregate_update(&gateway, sig, sizeof sig);
    }
    if (!error)
        error = limb64_bls_aggregate_finish(&gateway, sig, sizeof sig, &len);
    limb64_bls_aggregate_free(&gateway);

    limb64_bls_fast_aggregate_verify_init(&server);
    if (!error)
        error = limb64_bls_fast_aggregate_verify_starts(&server, SCHEME, NULL, 0);
    for (size_t i = 0; i < DEVICES && !error; i++)
        error = limb64_bls_fast_aggregate_verify_update(&server, keys[i], KEY_SIZE);
    if (!error)
        error =
            limb64_bls_fast_aggregate_verify_finish(&server, report, sizeof report - 1, sig, len);
    limb64_bls_fast_aggregate_verify_free(&server);
    return error;
}

int main(void)
{
    FILE *random = fopen("/dev/urandom", "rb");
    if (!random) {
        perror("/dev/urandom");
        return 1;
    }
    int error = run_fleet(random);
    fclose(random);
    if (error) {
        fprintf(stderr, "limb64: %s\n", limb64_strerror(error));
        return 1;
    }
    printf("One signature of %d bytes shows that %d devices signed.\n", SIGNATURE_SIZE, DEVICES);
    return 0;
}

#else

int main(void)
{
    puts("This example needs LIMB64_WITH_BLS_MIN_PK.");
    return 77;
}

#endif
